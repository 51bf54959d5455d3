package dev.genet.internal.partitioner.typeflow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** What one method is given and what it returns, over all its calls. */
final class MethodFlow {
  /** The receiver comes first. */
  final List<Cell> parameters;

  /** Empty until it can return something that is not {@link #passBack passed back}. */
  final Cell result;

  /** Null until its code is followed. */
  @Nullable Interpreter code;

  private final List<Integer> passedBack = new ArrayList<>(0);
  private final List<IntConsumer> callers = new ArrayList<>(0);

  MethodFlow(List<Cell> parameters, Cell result) {
    this.parameters = parameters;
    this.result = result;
  }

  /**
   * It can return this parameter. Each caller then gets its own argument back, and not those of all
   * the others.
   */
  void passBack(int parameter) {
    if (!passedBack.contains(parameter)) {
      passedBack.add(parameter);
      List.copyOf(callers).forEach(caller -> caller.accept(parameter));
    }
  }

  void forEachPassedBack(IntConsumer caller) {
    callers.add(caller);
    List.copyOf(passedBack).forEach(caller::accept);
  }
}
