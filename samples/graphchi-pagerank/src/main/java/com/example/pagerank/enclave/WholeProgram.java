package com.example.pagerank.enclave;

import edu.cmu.graphchi.apps.Pagerank;
import java.nio.file.Files;
import java.nio.file.Path;

/** GraphChi's own {@code main}, which shards a list of edges and prints the 20 highest ranks. */
public final class WholeProgram {
  private WholeProgram() {}

  public static void rank() throws Exception {
    // GraphChi writes its files beside its input.
    Path folder = Files.createDirectories(Path.of("shards"));
    Path graph = Files.copy(Path.of("input", "edges.txt"), folder.resolve("graph"));
    Pagerank.main(new String[] {graph.toString(), "4", "edgelist"});
  }
}
