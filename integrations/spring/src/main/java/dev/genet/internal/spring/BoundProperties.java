package dev.genet.internal.spring;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.RuntimeAnnotations;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The classes that Spring Boot fills from its configuration, before anything else uses them. */
final class BoundProperties {
  private static final String ANNOTATION =
      "org/springframework/boot/context/properties/ConfigurationProperties";

  private BoundProperties() {}

  static boolean isBound(ClassInfo type) {
    return RuntimeAnnotations.of(type).contains(ANNOTATION);
  }

  /**
   * The binder calls setters. It calls a getter only to add to what a collection or a nested object
   * holds, and then sets that.
   */
  static boolean isCalledByBinder(BoundaryMethod member) {
    MethodInfo method = member.method();
    if (!isBound(member.entry()) || method.isStatic()) {
      return false;
    }
    Type held = Type.getReturnType(method.descriptor());
    return isSetter(method)
        || (method.signature().matches("get\\p{Lu}\\w*\\(\\)L.*")
            && !held.getClassName().matches("java\\.(?!util\\.).*")
            && member.entry().resolveMethod("set" + method.name().substring(3) + "(" + held + ")V")
                != null);
  }

  /** Whether the application's own code sets a property of it or of a nested class, later on. */
  static boolean isChangedBy(Stream<MethodInfo> code, ClassInfo bound) {
    return code.filter(method -> !isPartOf(method.owner().name(), bound))
        .flatMap(method -> method.calls().stream())
        .anyMatch(
            call ->
                isPartOf(call.owner, bound) && call.name.matches("(set|add|put|remove|clear).*"));
  }

  private static boolean isPartOf(String name, ClassInfo bound) {
    return name.equals(bound.name()) || name.startsWith(bound.name() + "$");
  }

  private static boolean isSetter(MethodInfo method) {
    return method.name().matches("set\\p{Lu}.*") && Type.getArgumentCount(method.descriptor()) == 1;
  }
}
