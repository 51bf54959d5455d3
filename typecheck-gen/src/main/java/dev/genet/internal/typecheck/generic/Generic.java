package dev.genet.internal.typecheck.generic;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A type as a signature declares it. */
public sealed interface Generic {

  /** A class, by its internal name. A raw use has no arguments. */
  record Named(String name, List<Generic> arguments) implements Generic {
    public static final Named OBJECT = new Named("java/lang/Object", List.of());
  }

  record ArrayOf(Generic component) implements Generic {}

  record Primitive(Type type) implements Generic {}

  record Variable(String name) implements Generic {}

  /** {@code ?} alone has neither bound. */
  record Wildcard(@Nullable Generic upper, @Nullable Generic lower) implements Generic {}

  static Generic of(Type erased) {
    return switch (erased.getSort()) {
      case Type.OBJECT -> new Named(erased.getInternalName(), List.of());
      case Type.ARRAY -> new ArrayOf(of(Type.getType(erased.getDescriptor().substring(1))));
      default -> new Primitive(erased);
    };
  }

  /** A variable counts as {@code Object}. */
  default Type erasure() {
    if (this instanceof Named named) {
      return Type.getObjectType(named.name());
    } else if (this instanceof ArrayOf array) {
      return Type.getType("[" + array.component().erasure().getDescriptor());
    } else if (this instanceof Primitive primitive) {
      return primitive.type();
    }
    Generic upper = this instanceof Wildcard wildcard ? wildcard.upper() : null;
    return (upper == null ? Named.OBJECT : upper).erasure();
  }

  /** Replaces each variable. One that has no binding becomes {@code Object}. */
  default Generic with(Map<String, Generic> bindings) {
    if (this instanceof Named named) {
      return new Named(
          named.name(), named.arguments().stream().map(part -> part.with(bindings)).toList());
    } else if (this instanceof ArrayOf array) {
      return new ArrayOf(array.component().with(bindings));
    } else if (this instanceof Variable variable) {
      return bindings.getOrDefault(variable.name(), Named.OBJECT);
    } else if (this instanceof Wildcard wildcard) {
      Generic upper = wildcard.upper();
      return upper == null ? Named.OBJECT : upper.with(bindings);
    }
    return this;
  }

  /** Forgets what is nested deeper, since a class like {@code N<N<T>>} would grow without end. */
  default Generic upTo(int depth) {
    if (this instanceof Named named) {
      return new Named(
          named.name(),
          depth == 0
              ? List.of()
              : named.arguments().stream().map(part -> part.upTo(depth - 1)).toList());
    } else if (this instanceof ArrayOf array) {
      return depth == 0 ? Named.OBJECT : new ArrayOf(array.component().upTo(depth - 1));
    }
    return this;
  }

  /** This type, and all that it is written with. */
  default Stream<Generic> parts() {
    Stream<Generic> inner = Stream.empty();
    if (this instanceof Named named) {
      inner = named.arguments().stream();
    } else if (this instanceof ArrayOf array) {
      inner = Stream.of(array.component());
    } else if (this instanceof Wildcard wildcard) {
      inner =
          Stream.concat(Stream.ofNullable(wildcard.upper()), Stream.ofNullable(wildcard.lower()));
    }
    return Stream.concat(Stream.of(this), inner.flatMap(Generic::parts));
  }
}
