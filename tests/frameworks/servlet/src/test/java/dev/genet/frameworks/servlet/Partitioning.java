package dev.genet.frameworks.servlet;

import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code genet} in this JVM. */
final class Partitioning {
  private Partitioning() {}

  /** Writes into {@code folder}/out, requires the status, and returns all that it printed. */
  static String run(int status, Path folder, String config, Object... options) throws IOException {
    Path file = Files.writeString(folder.resolve("genet.xml"), config);
    List<String> arguments =
        new ArrayList<>(
            List.of("partition", "--config", file.toString(), "--output", folder + "/out"));
    for (Object option : options) {
      arguments.add(option.toString());
    }
    return genet(status, arguments.toArray(String[]::new));
  }

  static String genet(int status, String... arguments) {
    Outcome outcome = Outcome.ofGenet(List.of(arguments));
    return outcome.endedWith(status) + outcome.err();
  }
}
