package com.example.pagerank.enclave;

import edu.cmu.graphchi.ChiEdge;
import edu.cmu.graphchi.ChiVertex;

/**
 * What GraphChi's Pagerank uses of a vertex, over decrypted values. GraphChi's own vertex only
 * points into blocks that stay on the host.
 */
final class OpenVertex extends ChiVertex<Float, Float> {
  private final float[] inShares;
  private final int outDegree;
  private float rank;
  private float outShare;

  OpenVertex(int id, float[] inShares, int outDegree) {
    super(id, null);
    this.inShares = inShares;
    this.outDegree = outDegree;
  }

  float outShare() {
    return outShare;
  }

  @Override
  public Float getValue() {
    return rank;
  }

  @Override
  public void setValue(Float value) {
    rank = value;
  }

  @Override
  public int numInEdges() {
    return inShares.length;
  }

  @Override
  public int numOutEdges() {
    return outDegree;
  }

  @Override
  public ChiEdge<Float> inEdge(int index) {
    return new AnonymousEdge() {
      @Override
      public Float getValue() {
        return inShares[index];
      }

      @Override
      public void setValue(Float value) {
        throw new UnsupportedOperationException("In-edges do not go back to the host.");
      }
    };
  }

  /** PageRank gives all out-edges the same share, so one value stands for them all. */
  @Override
  public ChiEdge<Float> outEdge(int index) {
    return new AnonymousEdge() {
      @Override
      public Float getValue() {
        return outShare;
      }

      @Override
      public void setValue(Float value) {
        outShare = value;
      }
    };
  }

  private abstract static class AnonymousEdge implements ChiEdge<Float> {
    @Override
    public int getVertexId() {
      throw new UnsupportedOperationException("Neighbours' numbers stay on the host.");
    }
  }
}
