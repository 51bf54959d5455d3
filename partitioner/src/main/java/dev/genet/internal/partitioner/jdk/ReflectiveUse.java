package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import org.objectweb.asm.Opcodes;

/** What reflection may do with a part of the JDK. */
public final class ReflectiveUse {
  private ReflectiveUse() {}

  /**
   * A class that is used whole shows its inherited methods. Such a class, or one whose constructor
   * is used, may have instances, if only through a generated subclass.
   */
  public static void ofWhole(Solver solver, Item item, Reason reason) {
    solver.use(item, reason);
    if (item instanceof ClassInfo type) {
      solver.instantiate(type, reason);
      type.supertypes().stream()
          .flatMap(parent -> parent.methods().stream())
          .filter(method -> method.has(Opcodes.ACC_PUBLIC) && !method.isConstructor())
          .forEach(method -> solver.call(type, method, reason));
    } else if (item instanceof MethodInfo method && method.isConstructor()) {
      solver.instantiate(method.owner(), reason);
    }
  }

  public static void ofConstructors(Solver solver, ClassInfo type, Reason reason) {
    type.methods().stream()
        .filter(method -> method.isConstructor() && method.has(Opcodes.ACC_PUBLIC))
        .forEach(constructor -> solver.use(constructor, reason));
  }
}
