package dev.genet.internal.audit;

import java.util.List;
import java.util.stream.Stream;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.Field;

/** Making a stub initializes its supertypes, so their unused initializers cannot be traps. */
final class EmptiedInitializers {
  private EmptiedInitializers() {}

  /** Whether a method is such an initializer that only returns, and nothing can miss its work. */
  static boolean include(Enclave enclave, ClassFile type, Member method) {
    if (!method.name().equals("<clinit>")
        || enclave.boundary.stubs().stream()
            .noneMatch(stub -> enclave.supertypesOf(stub.name()).contains(type.name()))) {
      return false;
    }
    Blueprint empty = Blueprint.ofAdditionsTo(type.name());
    empty.method(Const.ACC_STATIC, method.name(), method.descriptor(), nothing -> {});
    return Lockstep.isSame(type.codeOf(method), empty.build().codeOf(method), type.isWoven())
        && !hasStaticInUse(enclave, type);
  }

  private static boolean hasStaticInUse(Enclave enclave, ClassFile type) {
    Boundary boundary = enclave.boundary;
    return Stream.of(boundary.sharedStatics(), boundary.constants())
            .flatMap(List::stream)
            .anyMatch(field -> field.startsWith(type.name() + "#"))
        || enclave
            .programClasses()
            .flatMap(user -> user.kept().flatMap(method -> user.codeOf(method).references.stream()))
            .filter(reference -> reference.use() == Listing.Use.ACCESSES)
            .map(reference -> type.fields.get(enclave.resolve(reference.target())))
            .anyMatch(field -> field != null && needsInitializer(field));
  }

  private static boolean needsInitializer(Field field) {
    return field.isStatic() && field.getConstantValue() == null;
  }
}
