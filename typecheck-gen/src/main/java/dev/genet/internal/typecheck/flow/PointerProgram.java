package dev.genet.internal.typecheck.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The program as the points-to analysis sees it: classes, fields and methods without names, and
 * statements that move references. Each symbol is numbered in the order in which it was made.
 */
final class PointerProgram {
  /** The first is the root of all others. */
  final List<ClassSymbol> classes = new ArrayList<>();

  final List<FieldSymbol> fields = new ArrayList<>();

  /** The first is where the program starts. */
  final List<MethodSymbol> methods = new ArrayList<>();

  /** The class of each abstract object. */
  final List<ClassSymbol> objects = new ArrayList<>();

  /** A class or an interface. */
  static final class ClassSymbol {
    final int number;
    final boolean isInterface;
    final @Nullable ClassSymbol parent;
    final List<ClassSymbol> interfaces = new ArrayList<>();

    private ClassSymbol(int number, boolean isInterface, @Nullable ClassSymbol parent) {
      this.number = number;
      this.isInterface = isInterface;
      this.parent = parent;
    }

    boolean isRoot() {
      return parent == null;
    }
  }

  /** It can hold any object. */
  static final class FieldSymbol {
    final int number;
    final ClassSymbol owner;
    final boolean isStatic;

    private FieldSymbol(int number, ClassSymbol owner, boolean isStatic) {
      this.number = number;
      this.owner = owner;
      this.isStatic = isStatic;
    }
  }

  /** It is abstract until it has statements. */
  static final class MethodSymbol {
    static final int STATIC = -1;

    final int number;
    final ClassSymbol owner;

    /** Virtual methods with the same one override each other. */
    final int selector;

    /** With the receiver. */
    final int parameters;

    final boolean hasResult;
    @Nullable List<Statement> statements;

    private MethodSymbol(
        int number, ClassSymbol owner, int selector, int parameters, boolean hasResult) {
      this.number = number;
      this.owner = owner;
      this.selector = selector;
      this.parameters = parameters;
      this.hasResult = hasResult;
    }

    boolean isStatic() {
      return selector == STATIC;
    }
  }

  /** A local variable, which holds only objects of its type. Null stands for the root. */
  static final class Variable {
    final @Nullable ClassSymbol type;

    Variable(@Nullable ClassSymbol type) {
      this.type = type;
    }
  }

  /** What a statement does, and so what its {@code subject} numbers. */
  enum Action {
    /** A parameter. A receiver is the first. */
    RECEIVE,
    /** An abstract object. */
    NEW,
    COPY,
    /** A field. The operand is its holder, unless it is static. */
    LOAD,
    /** A field. The operands are the value, and then the holder unless it is static. */
    STORE,
    RETURN,
    /** A method. One of an interface is dispatched. */
    CALL;

    boolean onlyYieldsItsResult() {
      return this == NEW || this == COPY || this == LOAD;
    }
  }

  record Statement(
      Action action, @Nullable Variable result, int subject, List<@Nullable Variable> operands) {}

  ClassSymbol addClass(boolean isInterface, @Nullable ClassSymbol parent) {
    return add(classes, new ClassSymbol(classes.size(), isInterface, parent));
  }

  FieldSymbol addField(ClassSymbol owner, boolean isStatic) {
    return add(fields, new FieldSymbol(fields.size(), owner, isStatic));
  }

  MethodSymbol addMethod(ClassSymbol owner, int selector, int parameters, boolean hasResult) {
    return add(methods, new MethodSymbol(methods.size(), owner, selector, parameters, hasResult));
  }

  private static <T> T add(List<T> all, T symbol) {
    all.add(symbol);
    return symbol;
  }
}
