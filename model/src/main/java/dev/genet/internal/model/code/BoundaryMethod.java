package dev.genet.internal.model.code;

/**
 * A constructor or method that the host may call.
 *
 * @param entry the entry class, which declares or inherits {@code method}
 */
public record BoundaryMethod(ClassInfo entry, MethodInfo method) {
  public boolean isEquals() {
    return method.signature().equals("equals(Ljava/lang/Object;)Z");
  }

  @Override
  public String toString() {
    return entry + method.toString().substring(method.owner().toString().length());
  }
}
