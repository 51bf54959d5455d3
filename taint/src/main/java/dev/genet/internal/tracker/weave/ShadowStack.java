package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.List;

/**
 * The labels of the operand stack, one for each slot. Within a block they are symbolic, so that
 * arithmetic costs nothing. Between blocks, slot {@code i} has its label in temporary {@code i}.
 */
final class ShadowStack {
  private final List<Shadow> slots = new ArrayList<>();
  private final int firstTemporary;

  ShadowStack(int firstTemporary) {
    this.firstTemporary = firstTemporary;
  }

  int depth() {
    return slots.size();
  }

  void reset(int depth) {
    slots.clear();
    for (int i = 0; i < depth; i++) {
      slots.add(new Shadow(firstTemporary + i));
    }
  }

  void push(Shadow shadow, int size) {
    for (int i = 0; i < size; i++) {
      slots.add(shadow);
    }
  }

  /** Unites the labels of so many slots. */
  Shadow pop(int size) {
    Shadow all = Shadow.CLEAN;
    for (int i = 0; i < size; i++) {
      Shadow top = popItself();
      top.fresh = false;
      all = all.with(top);
    }
    return all;
  }

  Shadow popItself() {
    return slots.remove(slots.size() - 1);
  }

  /** Copies the top {@code size} slots to below the {@code skipped} ones beneath them. */
  void duplicate(int size, int skipped) {
    slots.addAll(depth() - size - skipped, new ArrayList<>(slots.subList(depth() - size, depth())));
  }

  void swap() {
    slots.add(depth() - 2, popItself());
  }

  void addFrom(int depth, Shadow shadow) {
    for (int i = depth; i < depth(); i++) {
      slots.set(i, slots.get(i).with(shadow));
    }
  }

  /** Pushes the label that {@code code} has just computed. */
  void pushComputed(Code code, int size) {
    int variable = unusedTemporary(Shadow.CLEAN);
    code.storeLabel(variable);
    push(new Shadow(variable), size);
  }

  /** Stores the label that {@code code} has just computed, after saving what the variable held. */
  void assign(Code code, int variable) {
    for (int i = 0; i < depth(); i++) {
      if (slots.get(i).uses(variable)) {
        slots.get(i).fresh = false;
        int saved = unusedTemporary(Shadow.CLEAN);
        code.label(slots.get(i)).storeLabel(saved);
        slots.set(i, new Shadow(saved));
      }
    }
    code.storeLabel(variable);
  }

  /** Ends a block. All labels are read before any is written. */
  void flush(Code code) {
    for (int i = 0; i < depth(); i++) {
      if (!slots.get(i).is(firstTemporary + i)) {
        code.label(slots.get(i));
      }
    }
    for (int i = depth() - 1; i >= 0; i--) {
      if (!slots.get(i).is(firstTemporary + i)) {
        code.storeLabel(firstTemporary + i);
      }
    }
  }

  int unusedTemporary(Shadow stillNeeded) {
    int variable = firstTemporary;
    while (stillNeeded.uses(variable) || isUsed(variable)) {
      variable++;
    }
    return variable;
  }

  private boolean isUsed(int variable) {
    for (Shadow slot : slots) {
      if (slot.uses(variable)) {
        return true;
      }
    }
    return false;
  }
}
