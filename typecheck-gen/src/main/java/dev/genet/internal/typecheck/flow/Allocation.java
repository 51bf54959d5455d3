package dev.genet.internal.typecheck.flow;

import org.objectweb.asm.Type;

/**
 * The objects that one place in the program makes.
 *
 * @param number tells places apart, and orders them
 */
public record Allocation(int number, Kind kind, Type type) {
  /** How much the type says. */
  public enum Kind {
    EXACT,
    /** The JDK makes it, of this type or of a subtype of its own. */
    SOME,
    LAMBDA,
    /** Any object at all: it comes from code that the analysis cannot follow. */
    UNKNOWN
  }
}
