package com.example.pagerank;

import com.example.pagerank.enclave.BatchRanker;
import com.example.pagerank.host.BatchProgram;
import com.example.pagerank.host.Ciphertext;
import com.example.pagerank.host.PlainProgram;
import com.example.pagerank.host.PowerLawGraph;
import com.example.pagerank.host.Shards;
import dev.genet.Enclave;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Shards the graph, and then ranks it for each byte of its input and prints the milliseconds. With
 * host.jar on the class path it uses the batch boundary, and else GraphChi's own program. At the
 * end of its input it writes the ranks. Arguments: its folder, and the number of vertices.
 */
public final class Contender {
  private interface Run {
    void once() throws IOException;
  }

  private Contender() {}

  public static void main(String[] arguments) throws IOException {
    Logger.getLogger("").setLevel(Level.SEVERE);
    // GraphChi's threads would keep a failed run alive.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace();
          System.exit(1);
        });
    Path folder = Path.of(arguments[0]);
    PowerLawGraph graph =
        Options.parse(new String[] {"measure", arguments[1]})
            .orElseThrow(() -> new IllegalArgumentException("VERTICES is from 100 to 10000000."))
            .graph();
    List<Float> ranks =
        Enclave.isPartitioned(BatchRanker.class)
            ? inEnclave(Shards.encrypted(folder, graph))
            : plain(Shards.plain(folder, graph));
    Files.write(folder.resolve("ranks"), ranks.stream().map(Float::toHexString).toList());
    System.exit(0);
  }

  private static List<Float> plain(Shards<Float> shards) throws IOException {
    timeOnRequest(() -> shards.run(new PlainProgram()));
    makeRepeatable();
    shards.run(new PlainProgram());
    return shards.vertexValues();
  }

  private static List<Float> inEnclave(Shards<Ciphertext> shards) throws IOException {
    Owner owner = new Owner();
    timeOnRequest(() -> shards.run(new BatchProgram()));
    makeRepeatable();
    BatchProgram program = new BatchProgram();
    shards.run(program);
    return owner.decryptRanks(shards.vertexValues(), program.keyForOwner());
  }

  private static void timeOnRequest(Run run) throws IOException {
    while (System.in.read() >= 0) {
      long start = System.nanoTime();
      run.once();
      System.out.println(Turns.ANSWER + (System.nanoTime() - start) / 1e6);
    }
  }

  /** More threads load a large shard's edges in any order, and so round each sum differently. */
  private static void makeRepeatable() {
    System.setProperty("num_threads", "1");
  }
}
