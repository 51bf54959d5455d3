package dev.genet.internal.typecheck.flow;

import dev.genet.internal.typecheck.flow.PointerProgram.Action;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Statement;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one method's statements, whose order means nothing to Spark. A null variable stands for a
 * value that is no object: a primitive, or null itself.
 */
final class Body {
  final MethodSymbol method;

  /** Whether its calls of entry methods cross the boundary. */
  final boolean onHost;

  private final List<Statement> statements = new ArrayList<>();
  private final Map<FieldSymbol, Variable> statics = new HashMap<>(4);
  private final List<Variable> parameters = new ArrayList<>();

  Body(MethodSymbol method, boolean onHost) {
    this.method = method;
    this.onHost = onHost;
    method.statements = statements;
    for (int i = 0; i < method.parameters; i++) {
      parameters.add(valueOf(Action.RECEIVE, i, List.of()));
    }
  }

  /** The receiver, if there is one, and then the parameters that are followed. */
  List<Variable> parameters() {
    return parameters;
  }

  Variable newVariable() {
    return new Variable(null);
  }

  Variable newObject(int number) {
    return valueOf(Action.NEW, number, List.of());
  }

  Variable copyOf(Variable source) {
    return valueOf(Action.COPY, 0, List.of(source));
  }

  void assign(Variable target, @Nullable Variable source) {
    if (source != null) {
      statements.add(new Statement(Action.COPY, target, 0, List.of(source)));
    }
  }

  @Nullable Variable union(@Nullable Variable one, @Nullable Variable other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    Variable both = copyOf(one);
    assign(both, other);
    return both;
  }

  /** Spark keeps out of a variable what does not have its type. */
  @Nullable Variable filter(@Nullable Variable value, ClassSymbol type) {
    if (value == null || type.isRoot() || value.type == type) {
      return value;
    }
    Variable typed = new Variable(type);
    assign(typed, value);
    return typed;
  }

  @Nullable Variable load(@Nullable Variable holder, FieldSymbol field) {
    return holder == null ? null : valueOf(Action.LOAD, field.number, List.of(holder));
  }

  void store(@Nullable Variable holder, FieldSymbol field, @Nullable Variable value) {
    if (holder != null && value != null) {
      statements.add(new Statement(Action.STORE, null, field.number, List.of(value, holder)));
    }
  }

  Variable loadStatic(FieldSymbol field) {
    return statics.computeIfAbsent(field, key -> valueOf(Action.LOAD, field.number, List.of()));
  }

  void storeStatic(FieldSymbol field, @Nullable Variable value) {
    if (value != null) {
      statements.add(new Statement(Action.STORE, null, field.number, List.of(value)));
    }
  }

  void giveBack(@Nullable Variable result) {
    if (result != null && method.hasResult) {
      statements.add(new Statement(Action.RETURN, null, 0, List.of(result)));
    }
  }

  /** {@code arguments} are as {@link #parameters} has them. */
  @Nullable Variable call(MethodSymbol callee, List<@Nullable Variable> arguments) {
    List<@Nullable Variable> operands = new ArrayList<>(arguments);
    if (!callee.isStatic() && operands.get(0) == null) {
      return null;
    } else if (!callee.isStatic() && callee.owner.isInterface) {
      operands.set(0, filter(operands.get(0), callee.owner));
    }
    Variable result = callee.hasResult ? newVariable() : null;
    statements.add(new Statement(Action.CALL, result, callee.number, operands));
    return result;
  }

  private Variable valueOf(Action action, int subject, List<@Nullable Variable> operands) {
    Variable result = newVariable();
    statements.add(new Statement(action, result, subject, operands));
    return result;
  }
}
