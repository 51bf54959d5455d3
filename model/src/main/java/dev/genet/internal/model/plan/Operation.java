package dev.genet.internal.model.plan;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.EntryMethod;
import java.util.List;

/**
 * A constructor or method that one side may call on the other.
 *
 * @param type the entry class or callback, which declares or inherits {@code method}
 */
public record Operation(String type, Symbol method, EntryMethod.Kind kind) {
  public static Operation of(BoundaryMethod offered) {
    MethodInfo method = offered.method();
    EntryMethod.Kind kind = method.isStatic() ? EntryMethod.Kind.STATIC : EntryMethod.Kind.VIRTUAL;
    return new Operation(
        offered.entry().name(),
        Symbol.of(method),
        method.isConstructor() ? EntryMethod.Kind.CONSTRUCTOR : kind);
  }

  public static List<Operation> ofAll(List<BoundaryMethod> methods) {
    return methods.stream().map(Operation::of).toList();
  }

  public BoundaryMethod in(Program classes) {
    return new BoundaryMethod(classes.get(type), method.methodIn(classes));
  }

  @Override
  public String toString() {
    return new Symbol(type, method.name(), method.descriptor()).toString();
  }
}
