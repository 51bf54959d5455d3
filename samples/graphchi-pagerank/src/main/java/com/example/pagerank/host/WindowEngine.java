package com.example.pagerank.host;

import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.engine.GraphChiEngine;
import java.io.IOException;

/** GraphChi's engine, which also shows a program each window of vertices as a whole. */
final class WindowEngine<T> extends GraphChiEngine<T, T> {
  private final Program<T> program;

  WindowEngine(String base, int shards, Program<T> program) throws IOException {
    super(base, shards);
    this.program = program;
  }

  @Override
  protected int initVertices(int count, int first, ChiVertex<T, T>[] window) throws IOException {
    program.nextWindow(window);
    return super.initVertices(count, first, window);
  }
}
