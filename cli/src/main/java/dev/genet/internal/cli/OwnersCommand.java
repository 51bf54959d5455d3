package dev.genet.internal.cli;

import dev.genet.ShieldKey;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.shield.SealedLines;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that turns one of the data owner's files into another, with a key. */
abstract class OwnersCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--keys",
      required = true,
      paramLabel = "FILE",
      description = "The key file. Its key \"" + SealedLines.KEY + "\" is used.")
  Path keys;

  @Option(names = "--settings", description = "The file holds a job's settings, as name=value.")
  boolean settings;

  /** Writes the whole output. */
  interface Job {
    void writeTo(OutputStream out) throws IOException;
  }

  final ShieldKey readKey() {
    try {
      return ShieldKey.read(keys, SealedLines.KEY);
    } catch (NoSuchFileException e) {
      throw new BadInputException(
          keys, "does not exist. Check the path, or make a key with genet encrypt --new-key.");
    } catch (IOException e) {
      throw new BadInputException(keys, "cannot be used: " + e.getMessage());
    }
  }

  static void requireNew(Path output) {
    if (Files.exists(output)) {
      throw new BadInputException(output, "exists already. Remove it, or name another file.");
    }
  }

  /** The file appears whole or not at all, and only its owner can read it. */
  static void write(Path output, Job job) {
    try {
      Path draft = Files.createTempFile(output.toAbsolutePath().getParent(), ".genet", null);
      draft.toFile().deleteOnExit();
      try {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
          job.writeTo(out);
        }
        Files.move(draft, output);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new BadInputException(
          output,
          "was not written (" + e + "). Check the paths, their permissions and the free space.");
    }
  }
}
