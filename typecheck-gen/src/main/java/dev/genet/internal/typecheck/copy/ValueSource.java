package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;

/** What a value in a method is made from. A part or an element counts as its whole. */
sealed interface ValueSource {
  ValueSource THIS = new Parameter(0);

  /** A receiver has index 0. */
  record Parameter(int index) implements ValueSource {}

  /** Of any object. */
  record Read(FieldInfo field) implements ValueSource {}

  record Made(ClassInfo type) implements ValueSource {}

  record SomeClass() implements ValueSource {}

  /** The hash of an object that is no string or number. */
  record Hash(ValueSource of, boolean byIdentity) implements ValueSource {}
}
