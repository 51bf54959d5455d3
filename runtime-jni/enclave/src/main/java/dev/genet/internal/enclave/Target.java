package dev.genet.internal.enclave;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Operands;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entry method, linked. */
final class Target {
  final Operands operands;

  private final Invoker invoker;
  private final int number;

  /** The class that it makes, if it is a constructor. */
  private final @Nullable Class<?> made;

  Target(Boundary boundary, int number, Invoker invoker, ClassLoader loader)
      throws ClassNotFoundException {
    this.invoker = invoker;
    this.number = number;
    EntryMethod method = boundary.methods.get(number);
    operands = new Operands(method, loader);
    made =
        method.kind == EntryMethod.Kind.CONSTRUCTOR
            ? Class.forName(
                boundary.shields.byEntry.getOrDefault(method.owner, method.owner), false, loader)
            : null;
  }

  Class<?> madeClass() {
    return Objects.requireNonNull(made);
  }

  @Nullable Object invoke(long[] bits, @Nullable Object[] references) throws Throwable {
    return invoker.invoke(number, bits, references);
  }
}
