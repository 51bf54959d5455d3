package dev.genet.internal.spring;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Forwarder;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.RuntimeAnnotations;
import java.util.List;

/** The constructors and setters through which a container hands things to entry objects. */
final class InjectionPoints {
  private InjectionPoints() {}

  static boolean isOne(BoundaryMethod member) {
    MethodInfo method = member.method();
    if (method.isStatic()
        || !(RuntimeAnnotations.hasAny(member.entry()) || Forwarder.isOne(method))) {
      return false;
    }
    return method.isConstructor()
        ? RuntimeAnnotations.hasAny(method) || constructorsOf(member.entry()).size() == 1
        : RuntimeAnnotations.hasAny(method)
            && method.name().matches("(genet\\$set\\$|set\\p{Lu}).*")
            && method.descriptor().endsWith(")V");
  }

  static List<MethodInfo> constructorsOf(ClassInfo type) {
    return type.methods().stream().filter(MethodInfo::isConstructor).toList();
  }
}
