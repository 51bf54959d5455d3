package com.example.pagerank.enclave;

import com.example.pagerank.enclave.Cells.Kind;
import edu.cmu.graphchi.GraphChiContext;
import edu.cmu.graphchi.apps.Pagerank;
import java.util.Arrays;

/** Runs GraphChi's own Pagerank.update between a decryption and an encryption. */
final class EncryptedUpdates {
  private static final int NONE = -1;

  final RunKey key = RunKey.generate();

  private final Pagerank pagerank = new Pagerank();

  /** Updates the vertices in order, and returns a rank and a share for each. */
  byte[] apply(Batch batch) {
    int iteration = batch.iteration();
    Cells in = key.decrypt(batch.shares());
    float[] shares = new float[in.count()];
    int[] cellOfVertex = new int[batch.vertices()];
    Arrays.fill(cellOfVertex, NONE);
    for (int cell = 0; cell < shares.length; cell++) {
      in.require(cell, Kind.SHARE, iteration - 1, iteration);
      shares[cell] = in.value(cell);
      int index = in.vertex(cell) - batch.first();
      if (index >= 0 && index < batch.vertices()) {
        cellOfVertex[index] = cell;
      }
    }

    GraphChiContext context = contextOf(iteration);
    Cells out = Cells.blank(2 * batch.vertices());
    int nextEdge = 0;
    for (int index = 0; index < batch.vertices(); index++) {
      float[] inShares = new float[batch.inDegrees()[index]];
      for (int edge = 0; edge < inShares.length; edge++) {
        inShares[edge] = shares[batch.inEdges()[nextEdge++]];
      }
      int id = batch.first() + index;
      OpenVertex vertex = new OpenVertex(id, inShares, batch.outDegrees()[index]);
      pagerank.update(vertex, context);
      out.put(2 * index, Kind.RANK, id, iteration, vertex.getValue());
      out.put(2 * index + 1, Kind.SHARE, id, iteration, vertex.outShare());
      // In GraphChi an update sees all earlier ones, those of its own batch too.
      if (cellOfVertex[index] != NONE) {
        shares[cellOfVertex[index]] = vertex.outShare();
      }
    }
    return key.encrypt(out);
  }

  private static GraphChiContext contextOf(int iteration) {
    return new GraphChiContext() {
      @Override
      public int getIteration() {
        return iteration;
      }
    };
  }
}
