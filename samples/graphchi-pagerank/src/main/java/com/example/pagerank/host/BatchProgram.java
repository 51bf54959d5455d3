package com.example.pagerank.host;

import com.example.pagerank.enclave.Batch;
import com.example.pagerank.enclave.BatchRanker;
import com.example.pagerank.enclave.Cells;
import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;
import java.util.Arrays;

/** Calls the enclave once for each batch of consecutive vertices. */
public final class BatchProgram extends EncryptedProgram {
  /** The larger a batch, the more edges share a cell. This keeps a message near 40 MB at most. */
  private static final int EDGES_IN_A_BATCH = 2_000_000;

  private static final int VERTICES_IN_A_BATCH = 250_000;
  private static final int NONE = -1;

  private final BatchRanker ranker = new BatchRanker();

  @Override
  void beginWindow(ChiVertex<Ciphertext, Ciphertext>[] window, GraphChiContext context) {
    int start = 0;
    int edges = 0;
    for (int end = 1; end <= window.length; end++) {
      edges += sharesOf(window[end - 1], context.getIteration());
      if (edges >= EDGES_IN_A_BATCH || end - start == VERTICES_IN_A_BATCH || end == window.length) {
        ChiVertex<Ciphertext, Ciphertext>[] vertices = Arrays.copyOfRange(window, start, end);
        byte[] results = ranker.update(gather(vertices, edges, context));
        for (int index = 0; index < vertices.length; index++) {
          scatter(vertices[index], results, index);
        }
        start = end;
        edges = 0;
      }
    }
  }

  private static Batch gather(
      ChiVertex<Ciphertext, Ciphertext>[] vertices, int edges, GraphChiContext context) {
    int[] inDegrees = new int[vertices.length];
    int[] outDegrees = new int[vertices.length];
    int[] inEdges = new int[edges];
    int[] cellOfSource = new int[Math.toIntExact(context.getNumVertices())];
    Arrays.fill(cellOfSource, NONE);
    byte[] shares = new byte[Math.min(edges, cellOfSource.length) * Cells.BYTES];
    int cells = 0;
    int nextEdge = 0;
    for (int index = 0; index < vertices.length; index++) {
      ChiVertex<Ciphertext, Ciphertext> vertex = vertices[index];
      inDegrees[index] = sharesOf(vertex, context.getIteration());
      outDegrees[index] = vertex.numOutEdges();
      for (int edge = 0; edge < inDegrees[index]; edge++) {
        int source = vertex.inEdge(edge).getVertexId();
        if (cellOfSource[source] == NONE) {
          vertex.inEdge(edge).getValue().copyTo(shares, cells);
          cellOfSource[source] = cells++;
        }
        inEdges[nextEdge++] = cellOfSource[source];
      }
    }
    return new Batch(
        context.getIteration(),
        vertices[0].getId(),
        inDegrees,
        outDegrees,
        inEdges,
        Arrays.copyOf(shares, cells * Cells.BYTES));
  }

  /** The vertex was updated with its window. */
  @Override
  public void update(ChiVertex<Ciphertext, Ciphertext> vertex, GraphChiContext context) {}

  @Override
  public byte[] keyForOwner() {
    return ranker.keyForOwner();
  }
}
