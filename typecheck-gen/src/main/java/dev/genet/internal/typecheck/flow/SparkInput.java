package dev.genet.internal.typecheck.flow;

import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Statement;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PointerProgram} and what is asked of it, as numbers. {@link Spark} gets nothing else, so
 * equal numbers have equal {@link Solution}s. Statements whose results go nowhere are left out, so
 * that an edit which adds only such ones changes nothing here.
 */
final class SparkInput {
  /** In the place of a variable or a class. As a method's length, it says that it is abstract. */
  static final int NONE = -1;

  private final IntStream.Builder out = IntStream.builder();
  private final Set<Variable> needed = new HashSet<>();
  private final Map<Variable, Integer> numbers = new HashMap<>();

  private SparkInput() {}

  /**
   * What is asked for: the objects in some variables and static fields, all that those lead to, and
   * the objects in {@code escaped}.
   */
  static byte[] encode(
      PointerProgram program,
      List<Variable> variables,
      List<FieldSymbol> statics,
      FieldSymbol escaped) {
    SparkInput input = new SparkInput();
    input.findNeeded(program, variables);
    input.writeSymbols(program);
    program.methods.forEach(input::writeStatements);
    input.writeAll(variables, input::write);
    input.writeAll(statics, field -> input.out.add(field.number));
    int[] all = input.out.add(escaped.number).build().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * all.length);
    bytes.asIntBuffer().put(all);
    return bytes.array();
  }

  private void findNeeded(PointerProgram program, List<Variable> asked) {
    Map<Variable, List<@Nullable Variable>> madeOf = new HashMap<>();
    List<@Nullable Variable> pending = new ArrayList<>(asked);
    for (MethodSymbol method : program.methods) {
      for (Statement statement :
          Objects.requireNonNullElse(method.statements, List.<Statement>of())) {
        if (statement.action().onlyYieldsItsResult()) {
          madeOf
              .computeIfAbsent(statement.result(), key -> new ArrayList<>(1))
              .addAll(statement.operands());
        } else {
          pending.addAll(statement.operands());
        }
      }
    }
    while (!pending.isEmpty()) {
      Variable next = pending.remove(pending.size() - 1);
      if (next != null && needed.add(next)) {
        pending.addAll(madeOf.getOrDefault(next, List.of()));
      }
    }
  }

  private void writeSymbols(PointerProgram program) {
    writeAll(program.classes, type -> out.add(type.isInterface ? 1 : 0).add(numberOf(type.parent)));
    program.classes.forEach(type -> writeAll(type.interfaces, parent -> out.add(parent.number)));
    writeAll(program.fields, field -> out.add(field.owner.number).add(field.isStatic ? 1 : 0));
    writeAll(
        program.methods,
        method ->
            out.add(method.owner.number)
                .add(method.selector)
                .add(method.parameters)
                .add(method.hasResult ? 1 : 0));
    writeAll(program.objects, type -> out.add(type.number));
  }

  private void writeStatements(MethodSymbol method) {
    if (method.statements == null) {
      out.add(NONE);
      return;
    }
    List<Statement> kept = new ArrayList<>(method.statements);
    kept.removeIf(each -> each.action().onlyYieldsItsResult() && !needed.contains(each.result()));
    out.add(kept.size());
    for (Statement statement : kept) {
      out.add(statement.action().ordinal()).add(statement.subject());
      write(statement.result());
      out.add(statement.operands().size());
      statement.operands().forEach(this::write);
    }
  }

  /** Variables are numbered as they come, and the first mention of each has its type too. */
  private void write(@Nullable Variable variable) {
    Integer number =
        variable == null ? Integer.valueOf(NONE) : numbers.putIfAbsent(variable, numbers.size());
    if (number != null) {
      out.add(number);
    } else {
      out.add(numbers.size() - 1).add(numberOf(Objects.requireNonNull(variable).type));
    }
  }

  private <T> void writeAll(List<T> items, Consumer<T> writer) {
    out.add(items.size());
    items.forEach(writer);
  }

  private static int numberOf(@Nullable ClassSymbol type) {
    return type == null ? NONE : type.number;
  }
}
