package com.example.pagerank.enclave;

import java.util.stream.IntStream;

/** The entry class of the update boundary. An instance serves one run. */
public final class VertexRanker {
  private final EncryptedUpdates updates = new EncryptedUpdates();

  /**
   * Updates one vertex.
   *
   * @param inShares the cells of its in-edges
   * @return two cells: its rank, and the share for its out-edges
   */
  public byte[] update(int iteration, int vertex, int outDegree, byte[] inShares) {
    int[] inEdges = IntStream.range(0, inShares.length / Cells.BYTES).toArray();
    return updates.apply(
        new Batch(
            iteration,
            vertex,
            new int[] {inEdges.length},
            new int[] {outDegree},
            inEdges,
            inShares));
  }

  public byte[] keyForOwner() {
    return updates.key.wrapForOwner();
  }
}
