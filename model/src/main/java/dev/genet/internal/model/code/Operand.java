package dev.genet.internal.model.code;

import java.util.Arrays;
import org.objectweb.asm.tree.analysis.Value;

/**
 * A value in a frame, by the instructions that may have made it.
 *
 * <p>An instruction goes by its index, and parameter {@code n} by {@code -1 - n}.
 */
final class Operand implements Value {
  static final Operand UNSET = new Operand(1);

  private final int size;

  /** Ascending. */
  final int[] origins;

  Operand(int size, int... origins) {
    this.size = size;
    this.origins = origins;
  }

  @Override
  public int getSize() {
    return size;
  }

  /** This very object if the other adds nothing, which is how a fixed point shows. */
  Operand or(Operand other) {
    if (other == this || other == UNSET) {
      return this;
    } else if (this == UNSET) {
      return other;
    }
    int[] both = new int[origins.length + other.origins.length];
    int count = 0;
    int mine = 0;
    for (int theirs : other.origins) {
      while (mine < origins.length && origins[mine] <= theirs) {
        both[count++] = origins[mine++];
      }
      if (count == 0 || both[count - 1] != theirs) {
        both[count++] = theirs;
      }
    }
    while (mine < origins.length) {
      both[count++] = origins[mine++];
    }
    return count == origins.length
        ? this
        : new Operand(Math.min(size, other.size), Arrays.copyOf(both, count));
  }
}
