package dev.genet.internal.partitioner.trace;

/**
 * Something that a traced program asked for.
 *
 * @param subject a class's binary name, or a resource's path
 * @param name that of a method or field, or a constructor's parameters as in a descriptor; else
 *     empty
 */
public record Lookup(Kind kind, String subject, String name) {
  /** Those that list members start with {@code ALL_}. */
  public enum Kind {
    CLASS,
    CONSTRUCTOR,
    METHOD,
    FIELD,
    ALL_METHODS,
    ALL_FIELDS,
    ALL_CONSTRUCTORS,
    ALL_PUBLIC_METHODS,
    ALL_PUBLIC_FIELDS,
    ALL_CLASSES,
    RESOURCE
  }
}
