package dev.genet.internal.model.code;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A type as a signature declares it. */
public sealed interface Generic {

  /**
   * A class, by its internal name. A raw use has no arguments.
   *
   * @param outer for an inner class of a generic one, that class with its own arguments
   */
  record Named(String name, List<Generic> arguments, @Nullable Named outer) implements Generic {
    public static final Named OBJECT = new Named("java/lang/Object", List.of());

    public Named(String name, List<Generic> arguments) {
      this(name, arguments, null);
    }

    @Override
    public Named substitute(Map<String, Generic> bindings) {
      return new Named(
          name,
          arguments.stream().map(part -> part.substitute(bindings)).toList(),
          outer == null ? null : outer.substitute(bindings));
    }

    @Override
    public String signature() {
      String start =
          outer == null
              ? 'L' + name
              : outer.signature().replaceFirst(";$", ".") + name.substring(outer.name.length() + 1);
      return arguments.isEmpty()
          ? start + ';'
          : arguments.stream()
              .map(Generic::signature)
              .collect(Collectors.joining("", start + '<', ">;"));
    }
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

  /** As a class file writes it. */
  default String signature() {
    if (this instanceof ArrayOf array) {
      return '[' + array.component().signature();
    } else if (this instanceof Variable variable) {
      return 'T' + variable.name() + ';';
    } else if (this instanceof Wildcard wildcard) {
      Generic upper = wildcard.upper();
      Generic lower = wildcard.lower();
      return upper != null
          ? '+' + upper.signature()
          : lower != null ? '-' + lower.signature() : "*";
    }
    return erasure().getDescriptor();
  }

  /** Replaces the variables that have a binding, and leaves all else as it is written. */
  default Generic substitute(Map<String, Generic> bindings) {
    if (this instanceof ArrayOf array) {
      return new ArrayOf(array.component().substitute(bindings));
    } else if (this instanceof Wildcard wildcard) {
      Generic upper = wildcard.upper();
      Generic lower = wildcard.lower();
      return new Wildcard(
          upper == null ? null : upper.substitute(bindings),
          lower == null ? null : lower.substitute(bindings));
    }
    return this instanceof Variable variable ? bindings.getOrDefault(variable.name(), this) : this;
  }

  /**
   * What a value of this type can be: each variable is replaced, by {@code Object} if it has no
   * binding, and each wildcard by its upper bound.
   */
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

  /** The classes that it is written with, outer ones too, in the order of the text. */
  default Stream<String> classNames() {
    if (this instanceof Named named) {
      return Stream.of(
              Stream.ofNullable(named.outer()).flatMap(Generic::classNames),
              Stream.of(named.name()),
              inner().flatMap(Generic::classNames))
          .flatMap(names -> names);
    }
    return inner().flatMap(Generic::classNames);
  }

  /** This type, and its arguments, components and bounds at any depth. */
  default Stream<Generic> parts() {
    return Stream.concat(Stream.of(this), inner().flatMap(Generic::parts));
  }

  private Stream<Generic> inner() {
    if (this instanceof Named named) {
      return named.arguments().stream();
    } else if (this instanceof Wildcard wildcard) {
      return Stream.concat(
          Stream.ofNullable(wildcard.upper()), Stream.ofNullable(wildcard.lower()));
    }
    return this instanceof ArrayOf array ? Stream.of(array.component()) : Stream.empty();
  }
}
