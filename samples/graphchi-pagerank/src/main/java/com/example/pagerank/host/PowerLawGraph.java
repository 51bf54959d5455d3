package com.example.pagerank.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A random multigraph whose in- and out-degrees follow a power law with exponent 2.5. */
public record PowerLawGraph(int vertices, int edges, long seed) {
  public interface EdgeSink {
    void add(int source, int target) throws IOException;
  }

  public void addTo(EdgeSink sink) throws IOException {
    Random random = new Random(seed);
    int[] sources = shuffledVertices(random);
    int[] targets = shuffledVertices(random);
    for (int added = 0; added < edges; ) {
      int source = draw(sources, random);
      int target = draw(targets, random);
      // The sharder would drop a loop.
      if (source != target) {
        sink.add(source, target);
        added++;
      }
    }
  }

  /** Scatters the hubs, which would otherwise be neighbours in memory. */
  private int[] shuffledVertices(Random random) {
    List<Integer> all = new ArrayList<>(IntStream.range(0, vertices).boxed().toList());
    Collections.shuffle(all, random);
    return all.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The vertex at place n is drawn with a weight of about n to the power of -2/3. */
  private static int draw(int[] byPopularity, Random random) {
    double uniform = random.nextDouble();
    return byPopularity[(int) (byPopularity.length * uniform * uniform * uniform)];
  }
}
