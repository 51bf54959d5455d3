package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The condition of a {@code besides} statement: that some method has a use which the statement does
 * not list. It lists callers, and in quotes a regular expression for literals as the first
 * argument.
 */
final class OtherUses implements BooleanSupplier {
  static final String QUOTE = "\"";

  private final Solver solver;
  private final String subject;
  private final List<NamePattern> callers = new ArrayList<>();
  private final List<Pattern> literals = new ArrayList<>();

  OtherUses(Solver solver, String subject, List<String> uses) {
    this.solver = solver;
    this.subject = subject;
    for (String use : uses) {
      if (use.startsWith(QUOTE)) {
        literals.add(Pattern.compile(StringUtils.unwrap(use, QUOTE)));
      } else {
        callers.addAll(NamePattern.parse(use, ""));
      }
    }
  }

  @Override
  public boolean getAsBoolean() {
    for (Item used : ShreddingRules.itemsOf(solver.program, subject)) {
      if (solver.isExposed(used)) {
        return true;
      }
      for (Reason use : solver.reasonsFor(used)) {
        if (!isListed(use, (MethodInfo) used)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isListed(Reason use, MethodInfo used) {
    if (use.cause().onlyNames()) {
      return true;
    }
    return use.by() instanceof MethodInfo caller
        && (callers.stream().anyMatch(pattern -> pattern.matches(caller))
            || (use.cause() == Cause.CALLED && passesLiterals(caller, used)));
  }

  private boolean passesLiterals(MethodInfo caller, MethodInfo used) {
    int depth = Type.getArgumentCount(used.descriptor()) - 1;
    return !literals.isEmpty()
        && caller.instructions(AbstractInsnNode.class).stream()
            .filter(instruction -> isCallOf(used, Site.targetOf(instruction)))
            .allMatch(
                call ->
                    call instanceof MethodInsnNode
                        && caller.origins().of(call, depth).stream().allMatch(this::isListed));
  }

  private static boolean isCallOf(MethodInfo used, @Nullable Handle call) {
    return call != null && used.signature().equals(call.getName() + call.getDesc());
  }

  private boolean isListed(AbstractInsnNode origin) {
    return origin instanceof LdcInsnNode load
        && load.cst instanceof String text
        && literals.stream().anyMatch(pattern -> pattern.matcher(text).matches());
  }
}
