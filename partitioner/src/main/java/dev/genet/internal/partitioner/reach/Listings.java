package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Keeps what the code gets by listing the members of a known class. That is all of them, with their
 * code, but for one case.
 *
 * <p>A mapper lists whatever it is given, and its own tables name many classes of the JDK, which it
 * treats in ways of their own. Unless the application names such a class too, its members are only
 * declared, or else {@code URL#getContent} would bring the desktop along. Those keep their code
 * that a string names, and the plainest getters and constructors.
 */
final class Listings implements Plugin {
  private static final Pattern PLAIN_CONSTRUCTOR =
      Pattern.compile("\\((Ljava/lang/String;)?(Ljava/lang/Throwable;)?\\)V");
  private static final Pattern PLAIN_GETTER =
      Pattern.compile("(get|is)[A-Z]\\w*\\(\\)([^LV]|Ljava/lang/String;)");

  private final Solver solver;
  private final Configuration configuration;
  private final Set<String> texts = new HashSet<>();
  private final Set<String> literalsOfApplication = new HashSet<>();

  Listings(Solver solver, Configuration configuration) {
    this.solver = solver;
    this.configuration = configuration;
  }

  @Override
  public void onReached(MethodInfo method) {
    List<AbstractInsnNode> instructions = method.instructions(AbstractInsnNode.class);
    Instructions.textsIn(instructions).forEach(texts::add);
    if (configuration.isApplication(method.owner())) {
      Instructions.literalsIn(instructions).forEach(literalsOfApplication::add);
    }
  }

  /** {@code listsAny} says that the same instruction also gets classes that are not known. */
  void keep(Site site, boolean listsAny, ClassInfo type, Stream<? extends Item> members) {
    Reason reason = new Reason(Cause.REFLECTION, site.method());
    boolean isFromTable =
        listsAny
            && type.isPlatform()
            && !configuration.isApplication(site.method().owner())
            && !literalsOfApplication.contains(type.name());
    members.forEach(
        member -> {
          if (isFromTable && member instanceof MethodInfo method && !isLikelyCalled(method)) {
            solver.keep(method, reason.as(Cause.LISTED_BY_REFLECTION));
          } else {
            solver.use(member, reason);
          }
        });
  }

  private boolean isLikelyCalled(MethodInfo method) {
    return method.isConstructor()
        ? method.has(Opcodes.ACC_PUBLIC) && PLAIN_CONSTRUCTOR.matcher(method.descriptor()).matches()
        : texts.contains(method.name())
            || (method.has(Opcodes.ACC_PUBLIC)
                && PLAIN_GETTER.matcher(method.signature()).matches());
  }
}
