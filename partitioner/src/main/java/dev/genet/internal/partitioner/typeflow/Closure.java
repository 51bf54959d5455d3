package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The objects that one lambda or method reference makes. Its type is its functional interface. */
final class Closure extends Value.Instance {
  final MethodInfo maker;
  final Lambda lambda;
  final List<Cell> captured;

  private final Set<ClassInfo> supertypes = new LinkedHashSet<>();

  Closure(
      int number,
      List<ClassInfo> interfaces,
      MethodInfo maker,
      Lambda lambda,
      List<Cell> captured) {
    super(number, interfaces.get(0));
    this.maker = maker;
    this.lambda = lambda;
    this.captured = captured;
    interfaces.forEach(one -> supertypes.addAll(one.supertypes()));
  }

  @Override
  Collection<ClassInfo> supertypes() {
    return supertypes;
  }

  boolean implementsMethod(MethodInfo method) {
    return method.name().equals(lambda.methodName())
        && lambda.methodDescriptors().contains(method.descriptor());
  }
}
