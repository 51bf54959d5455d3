package dev.genet.internal.cli;

import dev.genet.ShieldKey;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.shield.SealedLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.ProxyInputStream;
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

  final ShieldKey readKey() {
    try {
      return ShieldKey.read(keys, SealedLines.KEY);
    } catch (NoSuchFileException e) {
      throw new BadInputException(
          keys,
          "does not exist. Check the path, or make a key with genet encrypt --new-key. [GEN401]");
    } catch (IOException e) {
      throw new BadInputException(keys, "cannot be used: " + e.getMessage() + " [GEN830]");
    }
  }

  static void requireNew(Path output) {
    if (Files.exists(output)) {
      throw new BadInputException(
          output, "exists already. Remove it, or name another file. [GEN406]");
    }
  }

  /** Its failures name the input, which the code that writes would take for the output's. */
  static InputStream open(Path input) {
    try {
      return new ProxyInputStream(Files.newInputStream(input)) {
        @Override
        protected void handleIOException(IOException e) {
          throw TextFiles.unreadable(input, e);
        }
      };
    } catch (IOException e) {
      throw TextFiles.unreadable(input, e);
    }
  }
}
