package dev.genet.internal.partitioner.typeflow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a parameter, a field or a result may hold. It only grows, and each observer hears of each
 * value once.
 */
final class Cell {
  /** Beyond this many, a cell of integers holds any. */
  private static final int MOST_CONSTANTS = 4;

  private static final int MOST_SEARCHED = 8;

  private final Values values;

  /** As a cast would, this lets through only what its declared type can hold. */
  private final Values.Filter filter;

  private final List<Value> held = new ArrayList<>(2);
  private final List<Consumer<Value>> observers = new ArrayList<>(1);
  private @Nullable BitSet index;

  /** How many of those held the observers have heard of. */
  private int told;

  private boolean isDue;

  /** Whether it holds all that its type can, but for null and the instances that stay inside. */
  private boolean holdsAnyEscaped;

  Cell(Values values, Values.Filter filter) {
    this.values = values;
    this.filter = filter;
  }

  void add(Value offered) {
    Value value = filter.pass(offered);
    if (value == null || has(value)) {
      return;
    }
    if (value instanceof Value.Primitive && held.size() >= MOST_CONSTANTS) {
      value = values.anyPrimitive;
    }
    holdsAnyEscaped |= value == filter.widest();
    held.add(value);
    if (index != null) {
      index.set(value.number);
    } else if (held.size() > MOST_SEARCHED) {
      BitSet numbers = new BitSet();
      held.forEach(one -> numbers.set(one.number));
      index = numbers;
    }
    if (!isDue) {
      isDue = true;
      values.later(this::tell);
    }
  }

  /** Adds what may come from where the analysis does not look. */
  void addUnknown() {
    add(filter.widest());
    if (filter.widest() != values.anyPrimitive) {
      add(values.nothing);
    }
  }

  void forEach(Consumer<Value> observer) {
    int known = told;
    observers.add(observer);
    for (int i = 0; i < known; i++) {
      observer.accept(held.get(i));
    }
  }

  void flowTo(Cell other) {
    forEach(other::add);
  }

  void escape() {
    forEach(values::escape);
  }

  /** Runs the action once, when this first holds anything. */
  void whenFilled(Runnable action) {
    if (told > 0) {
      action.run();
    } else {
      observers.add(
          value -> {
            if (value == held.get(0)) {
              action.run();
            }
          });
    }
  }

  private boolean has(Value value) {
    boolean isImplied =
        value instanceof Value.Instance instance
            ? instance.hasEscaped
            : value instanceof Value.Escaped || value instanceof Value.Primitive;
    return (holdsAnyEscaped && isImplied)
        || (index == null ? held.contains(value) : index.get(value.number));
  }

  private void tell() {
    while (told < held.size()) {
      Value value = held.get(told++);
      // One that joins meanwhile has already heard of this value.
      for (int i = 0, count = observers.size(); i < count; i++) {
        observers.get(i).accept(value);
      }
    }
    isDue = false;
  }
}
