package dev.genet.internal.wire;

/** A class that messages may name. */
public final class ListedClass {
  /** How the class's instances cross. */
  public enum Role {
    /** They do not: the class only appears as an array's element type or as a {@code Class}. */
    NAME_ONLY,
    /** They do not: their code uses an entry object's fields, which a proxy lacks. */
    CONFINED,
    VALUE,
    HANDLE,
    /** They stand for objects that stay on the host. */
    STUB
  }

  public final String name;
  public final Role role;

  /** Whether the enclave accepts instances. The host accepts those of every listed class. */
  public final boolean inbound;

  /** The {@link #shapeOf shape} at build time, or 0 for a class of the JDK. */
  public final int shape;

  public ListedClass(String name, Role role, boolean inbound, int shape) {
    this.name = name;
    this.role = role;
    this.inbound = inbound;
    this.shape = shape;
  }

  /** One field's share of a class's shape, which is the sum over all fields that cross. */
  public static int shapeOf(String fieldName, String typeName) {
    return (fieldName + ' ' + typeName).hashCode() * (fieldName.hashCode() | 1);
  }
}
