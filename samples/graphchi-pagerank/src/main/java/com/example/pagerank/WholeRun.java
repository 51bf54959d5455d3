package com.example.pagerank;

import com.example.pagerank.enclave.WholeProgram;
import com.example.pagerank.host.PowerLawGraph;
import edu.cmu.graphchi.apps.Pagerank;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Runs GraphChi's own {@code main} on a list of edges: on the host, and then in the enclave. */
final class WholeRun {
  private WholeRun() {}

  static void run(PowerLawGraph graph, Path scratch) throws Exception {
    Path edges = Files.createDirectories(Path.of("input")).resolve("edges.txt");
    try (Writer list = Files.newBufferedWriter(edges)) {
      graph.addTo((source, target) -> list.write(source + "\t" + target + "\n"));
    }
    System.out.println("On the host:");
    Pagerank.main(
        new String[] {Files.copy(edges, scratch.resolve("graph")).toString(), "4", "edgelist"});
    forgetShards();
    System.out.println("On mounts:");
    WholeProgram.rank();
  }

  /** GraphChi would take them for this graph's. */
  private static void forgetShards() throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(Path.of("shards")))) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
