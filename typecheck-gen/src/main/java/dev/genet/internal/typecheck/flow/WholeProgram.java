package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.ReflectionApi.Trait;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.copy.SharedConstant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * The unpartitioned program, as far as a type analysis has bounded it. All sets have a fixed order.
 *
 * @param reached the methods that can run on either side
 * @param onHost those of them that can run on the host
 * @param named the classes that their code names
 * @param unseen what is made, called or accessed by code that the analysis cannot follow
 * @param constants those that are followed one by one
 * @param watched what is asked of the objects that stay on the host
 * @param cache keeps what Spark finds
 */
public record WholeProgram(
    Set<MethodInfo> reached,
    Set<MethodInfo> onHost,
    Set<ClassInfo> named,
    Set<ClassInfo> instantiated,
    Set<Item> unseen,
    List<SharedConstant> constants,
    Watched watched,
    Cache cache) {
  /**
   * What is noted for each object.
   *
   * @param signatures of the methods whose operands are followed for each receiver
   * @param instructions those whose {@linkplain Site#subject subjects} are followed
   */
  public record Watched(Set<String> signatures, Set<AbstractInsnNode> instructions) {
    public static final Watched NOTHING = new Watched(Set.of(), Set.of());
  }

  /** Whether this code can call methods that it does not name. */
  public static boolean invokesReflectively(Set<MethodInfo> methods) {
    return callsAny(methods, List.of(Trait.CALLS_UNNAMED));
  }

  /** Whether any code can make objects or use fields that it does not name. */
  public boolean reflects() {
    return reached.stream().anyMatch(method -> method.has(Opcodes.ACC_NATIVE))
        || callsAny(reached, List.of(Trait.TOUCHES_UNNAMED, Trait.CALLS_UNNAMED));
  }

  private static boolean callsAny(Set<MethodInfo> methods, List<Trait> traits) {
    Set<Handle> targets = new HashSet<>();
    for (MethodInfo method : methods) {
      for (AbstractInsnNode at = method.node().instructions.getFirst();
          at != null;
          at = at.getNext()) {
        Handle target = Site.targetOf(at);
        if (target != null
            && targets.add(target)
            && traits.stream()
                .anyMatch(trait -> ReflectionApi.has(trait, target.getOwner(), target.getName()))) {
          return true;
        }
      }
    }
    return false;
  }
}
