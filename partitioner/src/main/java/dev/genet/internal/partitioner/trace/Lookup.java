package dev.genet.internal.partitioner.trace;

/**
 * Something that a traced program asked for.
 *
 * @param subject a class's binary name, a resource's path, or the name of an algorithm, charset or
 *     locale
 * @param name that of a method or field, or a constructor's parameters as in a descriptor, or an
 *     algorithm's type; else empty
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
    RESOURCE,
    ALGORITHM,
    CHARSET,
    LOCALE;

    public boolean isOfNamedPart() {
      return this == ALGORITHM || this == CHARSET || this == LOCALE;
    }
  }
}
