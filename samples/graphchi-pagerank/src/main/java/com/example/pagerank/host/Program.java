package com.example.pagerank.host;

import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;
import edu.cmu.graphchi.GraphChiProgram;
import edu.cmu.graphchi.engine.VertexInterval;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A GraphChi program whose vertices and edges hold a T. */
public abstract class Program<T> implements GraphChiProgram<T, T> {
  private ChiVertex<T, T> @Nullable [] window;

  /** The engine fills the array before the next sub-interval begins. */
  final void nextWindow(ChiVertex<T, T>[] window) {
    this.window = window;
  }

  /** Gets all vertices that the engine has loaded, before it updates them one by one. */
  void beginWindow(ChiVertex<T, T>[] window, GraphChiContext context) {}

  @Override
  public final void beginSubInterval(GraphChiContext context, VertexInterval interval) {
    beginWindow(Objects.requireNonNull(window), context);
  }

  /** The engine writes vertices in the background, and would close their file without waiting. */
  @Override
  public final void endIteration(GraphChiContext context) {
    while (!ChiVertex.blockManager.empty()) {
      LockSupport.parkNanos(100_000);
    }
  }

  @Override
  public final void beginIteration(GraphChiContext context) {}

  @Override
  public final void beginInterval(GraphChiContext context, VertexInterval interval) {}

  @Override
  public final void endInterval(GraphChiContext context, VertexInterval interval) {}

  @Override
  public final void endSubInterval(GraphChiContext context, VertexInterval interval) {}
}
