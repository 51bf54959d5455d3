package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * One thing that a {@link Cell} may hold. {@link Values} makes each once, and numbers it.
 *
 * <p>A value <i>escapes</i> when it gets where the analysis does not follow it: into an array, a
 * native method, a method handle, an exception handler or the application. What comes from such a
 * place may be any escaped value of the declared type.
 */
abstract sealed class Value
    permits Value.Null, Value.Primitive, Value.Array, Value.Escaped, Value.Instance {
  final int number;

  Value(int number) {
    this.number = number;
  }

  static final class Null extends Value {
    Null(int number) {
      super(number);
    }
  }

  static final class Primitive extends Value {
    /** Null for any. */
    final @Nullable Integer constant;

    Primitive(int number, @Nullable Integer constant) {
      super(number);
      this.constant = constant;
    }
  }

  static final class Array extends Value {
    /** Of one dimension less. */
    final Type element;

    Array(int number, Type element) {
      super(number);
      this.element = element;
    }
  }

  /** All instances of a type's subtypes that have escaped, or ever will. */
  static final class Escaped extends Value {
    final ClassInfo bound;

    Escaped(int number, ClassInfo bound) {
      super(number);
      this.bound = bound;
    }
  }

  /** The objects of exactly one class. */
  static sealed class Instance extends Value permits Closure {
    final ClassInfo type;
    boolean hasEscaped;

    Instance(int number, ClassInfo type) {
      super(number);
      this.type = type;
    }

    Collection<ClassInfo> supertypes() {
      return type.supertypes();
    }

    boolean isA(ClassInfo other) {
      return supertypes().contains(other);
    }
  }
}
