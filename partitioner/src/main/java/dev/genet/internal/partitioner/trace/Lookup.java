package dev.genet.internal.partitioner.trace;

import java.util.List;

/**
 * Something that a traced program asked for.
 *
 * @param subject a class's binary name, a resource's path, or the name of an algorithm, charset or
 *     locale
 * @param name that of a method or field, or a constructor's parameters as in a descriptor, or an
 *     algorithm's type; else empty
 * @param callers the methods outside the JDK that were running, as far as the nearest of an entry
 *     class. Each is a binary name, a {@code #}, a name and a descriptor.
 */
public record Lookup(Kind kind, String subject, String name, List<String> callers) {
  public Lookup(Kind kind, String subject, String name) {
    this(kind, subject, name, List.of());
  }

  public Lookup withoutCallers() {
    return new Lookup(kind, subject, name);
  }

  /** Those that list members start with {@code ALL_}. */
  public enum Kind {
    CLASS,
    CONSTRUCTOR,
    METHOD,
    /** Is found, and perhaps never called. */
    METHOD_DECLARATION,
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
