package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.MethodInfo;
import java.util.BitSet;

/**
 * What stays of a method's code, by the indexes of its instructions.
 *
 * @param traps where live code leads into code that is removed
 * @param unmade the traps that stand for making an instance, and so name its class
 */
public record Liveness(BitSet live, BitSet traps, BitSet unmade) {
  static Liveness whole(MethodInfo method) {
    BitSet all = new BitSet();
    all.set(0, method.node().instructions.size());
    return new Liveness(all, new BitSet(), new BitSet());
  }

  public static Liveness none() {
    return new Liveness(new BitSet(), BitSet.valueOf(new long[] {1}), new BitSet());
  }
}
