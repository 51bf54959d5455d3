package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;

/** What a value in a method is made from. A part or an element counts as its whole. */
sealed interface Source {
  Source THIS = new Parameter(0);

  /** A receiver has index 0. */
  record Parameter(int index) implements Source {}

  /** Of any object. */
  record Read(FieldInfo field) implements Source {}

  record Made(ClassInfo type) implements Source {}

  record SomeClass() implements Source {}

  /** The hash of an object that is no string or number. */
  record Hash(Source of, boolean byIdentity) implements Source {}
}
