package com.example.pagerank.host;

import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;
import edu.cmu.graphchi.apps.Pagerank;

/** GraphChi's own PageRank on plain floats: the reference for both result and time. */
public final class PlainProgram extends Program<Float> {
  private final Pagerank pagerank = new Pagerank();

  @Override
  public void update(ChiVertex<Float, Float> vertex, GraphChiContext context) {
    pagerank.update(vertex, context);
  }
}
