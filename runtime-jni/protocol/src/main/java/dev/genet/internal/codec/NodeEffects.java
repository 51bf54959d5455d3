package dev.genet.internal.codec;

import dev.genet.internal.wire.Effect;
import org.jspecify.annotations.Nullable;

/** Passes the {@link Effect}s of a request's roots on to all that they refer to. */
final class NodeEffects {
  private NodeEffects() {}

  /** In the enclave. Null if the callee may write whatever a root leads to. */
  static byte @Nullable [] writesIn(Graph request) {
    byte[] ofRoots = request.effects;
    for (int root = 0; ofRoots != null && root < request.rootNodes.length; root++) {
      int node = request.rootNodes[root];
      if (node >= 0
          && (ofRoots[root] & Effect.WRITES.bit()) == 0
          && (request.edgesInRow(node) > 0 || request.codec(node).isMutable())) {
        return of(request, ofRoots, Effect.WRITES.bit());
      }
    }
    return null;
  }

  /** For each node, those bits of {@code mask} that any root has which leads to it. */
  static byte[] of(Graph request, byte[] ofRoots, int mask) {
    byte[] bits = new byte[request.size()];
    for (int root = 0; root < request.rootNodes.length; root++) {
      if (request.rootNodes[root] >= 0) {
        bits[request.rootNodes[root]] |= (byte) (ofRoots[root] & mask);
      }
    }
    // Most references lead to a later node, which the sweep has yet to meet.
    Ints behind = new Ints();
    for (int node = 0; node < bits.length; node++) {
      passOn(request, bits, node, node, behind);
      while (behind.size() > 0) {
        passOn(request, bits, behind.removeLast(), node, behind);
      }
    }
    return bits;
  }

  /** Whether the callee may have changed a node, given the bits of {@link #of}. */
  static boolean mayWrite(Graph request, byte[] bits, int node) {
    return (bits[node] & Effect.WRITES.bit()) != 0 || MapCodec.isInAccessOrder(request, node);
  }

  private static void passOn(Graph request, byte[] bits, int node, int swept, Ints behind) {
    if (bits[node] == 0) {
      return;
    }
    int first = request.firstEdgeInRow(node);
    for (int cell = first + request.edgesInRow(node) - 1; cell >= first; cell--) {
      int part = request.outline[cell];
      if (part >= 0 && (bits[node] & ~bits[part]) != 0) {
        bits[part] |= bits[node];
        if (part <= swept) {
          behind.add(part);
        }
      }
    }
  }
}
