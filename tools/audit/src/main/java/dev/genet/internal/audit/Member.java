package dev.genet.internal.audit;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.bcel.generic.Type;

/** A method, a field, or with an empty name a class. Its owner has a binary name. */
record Member(String owner, String name, String descriptor) {
  static Member ofClass(String name) {
    return new Member(name, "", "");
  }

  Member in(String otherOwner) {
    return new Member(otherOwner, name, descriptor);
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  boolean isMethod() {
    return descriptor.startsWith("(");
  }

  /** As the report and {@code genet.xml} write it. */
  @Override
  public String toString() {
    if (!isMethod()) {
      return name.isEmpty() ? owner : owner + "#" + name;
    }
    return Arrays.stream(Type.getArgumentTypes(descriptor))
        .map(Type::toString)
        .collect(Collectors.joining(", ", owner + "#" + name + "(", ")"));
  }
}
