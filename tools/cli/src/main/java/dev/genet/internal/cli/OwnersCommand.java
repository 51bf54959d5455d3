package dev.genet.internal.cli;

import dev.genet.internal.job.DataKey;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.shield.KeyFile;
import java.io.IOException;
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
      description = "The key file. Its key \"" + DataKey.NAME + "\" is used.")
  Path keys;

  @Option(names = "--settings", description = "The file holds a job's settings, as name=value.")
  boolean settings;

  final DataKey readKey() {
    try {
      return new DataKey(KeyFile.read(keys, DataKey.NAME));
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

  /** Runs it, and reports a failed check. */
  final int checking(Runnable work) {
    try {
      work.run();
      return Genet.DONE;
    } catch (CheckFailedException e) {
      spec.commandLine().getErr().println("failed: " + e.getMessage());
      return Genet.CHECK_FAILED;
    }
  }
}
