package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What each method of one side may do to one static field and its contents: all that the methods do
 * which name the field, and which it may lead to.
 */
public final class StaticEffects {
  /** The JDK runs a lambda that is passed to these at once, and does not keep it. */
  private static final Pattern EAGER =
      Pattern.compile(
          "java/util/.*\\.(forEach|removeIf|compute.*|merge|replaceAll|sort|ifPresent)");

  private final Map<MethodInfo, Set<Use>> uses = new HashMap<>();

  /** By code whose callers no instruction shows. */
  private final Set<Use> anywhere = EnumSet.noneOf(Use.class);

  /** {@code unseen} says what reflection, or the JVM itself, may use. */
  public StaticEffects(Effects effects, FieldInfo field, Predicate<Item> unseen) {
    if (unseen.test(field)) {
      anywhere.addAll(List.of(Use.READS, Use.WRITES));
    }
    Map<String, List<Site>> callers = new HashMap<>();
    Queue<MethodInfo> changed = new ArrayDeque<>();
    for (MethodInfo method : effects.code.reached()) {
      for (AbstractInsnNode instruction : method.node().instructions) {
        Handle target = Site.targetOf(instruction);
        if (target != null) {
          callers
              .computeIfAbsent(target.getName(), key -> new ArrayList<>())
              .add(new Site(method, instruction));
        }
      }
      if (method != field.owner().initializer()
          && method.fieldAccesses().stream()
              .anyMatch(
                  access ->
                      access.name.equals(field.name())
                          && field.equals(effects.program.fieldOf(access)))) {
        uses.put(method, directUses(effects, method, field));
        changed.add(method);
      }
    }
    while (!changed.isEmpty()) {
      MethodInfo callee = changed.remove();
      Set<Use> ofCallee = EnumSet.copyOf(Objects.requireNonNull(uses.get(callee)));
      if (callee.isInitializer() || unseen.test(callee) || overridesJdk(callee)) {
        anywhere.addAll(ofCallee);
      }
      for (Site call : callers.getOrDefault(callee.name(), List.of())) {
        if (mayRun(effects, Objects.requireNonNull(Site.targetOf(call.instruction())), callee)) {
          Set<Use> ofCaller = uses.computeIfAbsent(call.method(), key -> EnumSet.noneOf(Use.class));
          boolean grew = ofCaller.addAll(ofCallee);
          if (field.has(Opcodes.ACC_VOLATILE) && Polling.decidesLoop(call, false)) {
            grew |= ofCaller.add(Use.POLLS);
          }
          if (Locking.isHeldAt(call, field.owner())) {
            grew |= ofCaller.add(Use.UNDER_LOCK);
          }
          if (grew) {
            changed.add(call.method());
          }
          if (!(call.instruction() instanceof MethodInsnNode) && !runsAtOnce(call.instruction())) {
            anywhere.addAll(ofCallee);
          }
        }
      }
    }
    anywhere.removeAll(List.of(Use.POLLS, Use.LOCKS, Use.UNDER_LOCK));
  }

  public Set<Use> of(MethodInfo method) {
    Set<Use> all = EnumSet.copyOf(anywhere);
    all.addAll(uses.getOrDefault(method, Set.of()));
    return all;
  }

  private static Set<Use> directUses(Effects effects, MethodInfo method, FieldInfo field) {
    Set<Use> direct = new OperandAnalysis(effects, method, field).run().get(0);
    // What its callers do with the result is not followed.
    if (direct.remove(Use.RETURNS)) {
      direct.add(Use.WRITES);
    }
    return direct;
  }

  private static boolean mayRun(Effects effects, Handle target, MethodInfo callee) {
    ClassInfo named = effects.program.find(target.getOwner());
    return named != null
        && target.getDesc().equals(callee.descriptor())
        && (named.resolveMethod(callee.signature()) == callee
            || (callee.isVirtual()
                && effects.code.instancesOf(named).stream()
                    .anyMatch(type -> type.supertypes().contains(callee.owner()))));
  }

  private static boolean overridesJdk(MethodInfo method) {
    return method.isVirtual()
        && method.owner().supertypes().stream()
            .anyMatch(type -> type.isPlatform() && type.declared(method.signature()) != null);
  }

  private static boolean runsAtOnce(AbstractInsnNode lambda) {
    AbstractInsnNode next = lambda.getNext();
    while (next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next instanceof MethodInsnNode call
        && EAGER.matcher(call.owner + '.' + call.name).matches();
  }
}
