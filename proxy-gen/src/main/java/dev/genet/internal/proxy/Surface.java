package dev.genet.internal.proxy;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.integration.Frameworks;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the members of an entry class that its proxy forwards. */
public final class Surface {
  private Surface() {}

  /**
   * All that code outside the class can call, inherited members too. Private and compiler-made
   * members are not among them: they become entry methods only where the host's code does call
   * them.
   */
  public static List<BoundaryMethod> of(ClassInfo entry, Frameworks frameworks) {
    return all(entry)
        .filter(entryMethod -> !frameworks.isDriven(entry, entryMethod.method()))
        .toList();
  }

  /** The members that only the entry class's framework calls, through its driver. */
  static List<BoundaryMethod> driven(ClassInfo entry, Frameworks frameworks) {
    return all(entry)
        .filter(entryMethod -> frameworks.isDriven(entry, entryMethod.method()))
        .toList();
  }

  private static Stream<BoundaryMethod> all(ClassInfo entry) {
    Set<String> signatures = new LinkedHashSet<>();
    for (ClassInfo type : entry.supertypes()) {
      type.methods().stream()
          .filter(
              method ->
                  type == entry
                      || !(method.isConstructor() || (type.isInterface() && method.isStatic())))
          .forEach(method -> signatures.add(method.signature()));
    }
    return signatures.stream()
        .map(entry::resolveMethod)
        .filter(Objects::nonNull)
        .filter(method -> isForwarded(entry, method))
        .map(method -> new BoundaryMethod(entry, method));
  }

  /** So do the iterators and views of {@code AbstractList} and its kin, which could not cross. */
  private static boolean isSkeletalView(MethodInfo method) {
    return method.owner().name().startsWith("java/util/Abstract")
        && Type.getReturnType(method.descriptor()).getClassName().startsWith("java.util.");
  }

  private static boolean isForwarded(ClassInfo entry, MethodInfo method) {
    if (method.isInitializer()
        || method.has(Opcodes.ACC_PRIVATE)
        || method.signature().equals("finalize()V")) {
      return false;
    }
    if (method.isConstructor()) {
      return !entry.isAbstract() && !method.has(Opcodes.ACC_SYNTHETIC);
    }
    if (method.owner().isPlatform()) {
      // The JDK's default methods, such as forEach, work on the host through the others.
      return method.has(Opcodes.ACC_PUBLIC)
          && !method.has(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)
          && !method.owner().name().equals("java/lang/Object")
          && (method.isAbstract() || !(method.owner().isInterface() || isSkeletalView(method)));
    }
    return method.has(Opcodes.ACC_BRIDGE)
        || !method.has(Opcodes.ACC_SYNTHETIC)
        || method.name().endsWith("$default");
  }
}
