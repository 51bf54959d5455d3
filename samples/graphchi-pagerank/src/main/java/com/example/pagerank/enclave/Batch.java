package com.example.pagerank.enclave;

import dev.genet.InputRejectedException;
import java.util.Arrays;

/**
 * Consecutive vertices, from {@code first} on.
 *
 * @param inEdges for each vertex in turn, which cell of {@code shares} each in-edge holds
 * @param shares encrypted cells. Edges from one source hold the same, so it need cross only once.
 */
@SuppressWarnings("ArrayRecordComponent") // Arrays cross in bulk, and nobody compares batches.
public record Batch(
    int iteration, int first, int[] inDegrees, int[] outDegrees, int[] inEdges, byte[] shares) {
  public Batch {
    if (inDegrees.length != outDegrees.length
        || Arrays.stream(inDegrees).anyMatch(degree -> degree < 0)
        || Arrays.stream(inDegrees).asLongStream().sum() != inEdges.length) {
      throw new InputRejectedException(
          "The degrees do not fit the edges. Pass both degrees and all in-edges of each vertex.");
    }
  }

  int vertices() {
    return inDegrees.length;
  }
}
