package com.example.pagerank;

import com.example.pagerank.host.PowerLawGraph;
import java.util.Locale;
import java.util.Optional;

/** The command line. */
record Options(Mode mode, PowerLawGraph graph) {
  static final String USAGE =
      """
      Usage: samples/run graphchi-pagerank [batch|update|main|measure [VERTICES]]
             samples/run graphchi-pagerank sizes
      VERTICES is from 100 to 10000000.""";

  /** As in LiveJournal, the paper's graph. */
  private static final int EDGES_PER_VERTEX = 17;

  private static final long SEED = 2020;

  enum Mode {
    BATCH(50_000),
    UPDATE(50_000),
    MAIN(50_000),
    MEASURE(300_000);

    final int defaultVertices;

    Mode(int defaultVertices) {
      this.defaultVertices = defaultVertices;
    }
  }

  static Optional<Options> parse(String[] arguments) {
    try {
      Mode mode =
          arguments.length > 0 ? Mode.valueOf(arguments[0].toUpperCase(Locale.ROOT)) : Mode.BATCH;
      int vertices = arguments.length > 1 ? Integer.parseInt(arguments[1]) : mode.defaultVertices;
      return arguments.length > 2 || vertices < 100 || vertices > 10_000_000
          ? Optional.empty()
          : Optional.of(
              new Options(mode, new PowerLawGraph(vertices, vertices * EDGES_PER_VERTEX, SEED)));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
