package dev.genet.internal.partitioner.jdk;

import com.google.common.collect.Streams;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One thing that the application does with the JDK or with Genet's runtime.
 *
 * @param subject for the kinds that take a plain name, that name as if it were a class's
 */
public record Root(Kind kind, Symbol subject) implements Comparable<Root> {
  public enum Kind {
    /** The declaration of a class, method or field. */
    KEEP,
    INSTANTIATE,
    /** A virtual call. The subject's owner is the type of the receiver. */
    CALL,
    /** The code of this very method. */
    RUN,
    /** A plain name, in upper case, that a string holds. */
    ALGORITHM,
    /** A plain name, such as {@code Cipher}, whose algorithms the application hands out itself. */
    ALGORITHM_TYPE,
    /** The plain name of a method of {@code VarHandle}. */
    ACCESS_MODE,
    /** An interface whose providers are loaded. */
    SERVICE;

    public Root of(Item item) {
      return new Root(this, Symbol.of(item));
    }

    public Root named(String name) {
      return new Root(this, Symbol.ofClass(name));
    }
  }

  /** What a solver has exposed so far, or only declared, of the classes that pass the test. */
  public static Stream<Root> foundBy(Solver solver, Predicate<ClassInfo> wanted) {
    Stream<Root> calls =
        solver.virtualCalls().entrySet().stream()
            .filter(on -> wanted.test(on.getKey()))
            .flatMap(on -> on.getValue().stream().map(method -> callOf(on.getKey(), method)));
    return Streams.concat(
        solver.kept().stream()
            .filter(
                item ->
                    wanted.test(item.owner())
                        && (!(item instanceof FieldInfo) || solver.isExposed(item)))
            .map(Kind.KEEP::of),
        solver.instantiated().stream()
            .filter(wanted)
            .filter(solver::isExposed)
            .map(Kind.INSTANTIATE::of),
        solver.reached().stream()
            .filter(method -> wanted.test(method.owner()))
            .filter(solver::isExposed)
            .map(Kind.RUN::of),
        calls);
  }

  private static Root callOf(ClassInfo receiver, MethodInfo method) {
    return new Root(Kind.CALL, new Symbol(receiver.name(), method.name(), method.descriptor()));
  }

  @Override
  public int compareTo(Root other) {
    return kind == other.kind ? subject.compareTo(other.subject) : kind.compareTo(other.kind);
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', '-')
        + " "
        + subject.owner()
        + (subject.isClass() ? "" : " " + subject.name() + " " + subject.descriptor());
  }
}
