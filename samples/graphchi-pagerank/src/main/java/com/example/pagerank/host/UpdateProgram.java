package com.example.pagerank.host;

import com.example.pagerank.enclave.Cells;
import com.example.pagerank.enclave.VertexRanker;
import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;

/** Calls the enclave once for each vertex. */
public final class UpdateProgram extends EncryptedProgram {
  private final VertexRanker ranker = new VertexRanker();

  @Override
  public void update(ChiVertex<Ciphertext, Ciphertext> vertex, GraphChiContext context) {
    int iteration = context.getIteration();
    int shares = sharesOf(vertex, iteration);
    byte[] cells = new byte[shares * Cells.BYTES];
    for (int edge = 0; edge < shares; edge++) {
      vertex.inEdge(edge).getValue().copyTo(cells, edge);
    }
    scatter(vertex, ranker.update(iteration, vertex.getId(), vertex.numOutEdges(), cells), 0);
  }

  @Override
  public byte[] keyForOwner() {
    return ranker.keyForOwner();
  }
}
