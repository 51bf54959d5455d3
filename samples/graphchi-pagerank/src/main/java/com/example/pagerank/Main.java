package com.example.pagerank;

import com.example.pagerank.Options.Mode;
import com.example.pagerank.enclave.BatchRanker;
import com.example.pagerank.enclave.VertexRanker;
import com.example.pagerank.enclave.WholeProgram;
import com.example.pagerank.host.BatchProgram;
import com.example.pagerank.host.Ciphertext;
import com.example.pagerank.host.Shards;
import com.example.pagerank.host.UpdateProgram;
import dev.genet.Enclave;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Ranks a generated graph twice: with GraphChi's own program, and over encrypted state. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    Optional<Options> options = Options.parse(arguments);
    if (options.isEmpty()) {
      System.err.println(Options.USAGE);
      System.exit(2);
    }
    // GraphChi logs each step, and its threads would keep a failed run alive.
    Logger.getLogger("").setLevel(Level.SEVERE);
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });

    Path folder = Files.createTempDirectory(Path.of(""), "shards");
    boolean succeeded;
    try {
      succeeded = run(options.orElseThrow(), folder);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
    System.exit(succeeded ? 0 : 1);
  }

  private static boolean run(Options options, Path folder) throws Exception {
    Class<?> entry =
        switch (options.mode()) {
          case MAIN -> WholeProgram.class;
          case UPDATE -> VertexRanker.class;
          case BATCH, MEASURE -> BatchRanker.class;
        };
    System.out.printf(
        "PageRank of %d vertices and %d edges, with %s %s.%n",
        options.graph().vertices(),
        options.graph().edges(),
        entry.getSimpleName(),
        Enclave.isPartitioned(entry) ? "in the enclave" : "on the host");
    if (options.mode() == Mode.MAIN) {
      WholeRun.run(options.graph(), folder);
      return true;
    }
    Shards<Float> plain = Shards.plain(folder, options.graph());
    Shards<Ciphertext> encrypted = Shards.encrypted(folder, options.graph());
    if (options.mode() == Mode.MEASURE) {
      Measurement.print(plain, encrypted);
      return true;
    }
    // The key file has to exist before the program's entry object starts the enclave.
    Owner owner = new Owner();
    return ResultCheck.passes(
        owner,
        plain,
        encrypted,
        options.mode() == Mode.UPDATE ? new UpdateProgram() : new BatchProgram());
  }
}
