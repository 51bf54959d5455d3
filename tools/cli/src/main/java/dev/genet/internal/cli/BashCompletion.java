package dev.genet.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the archive's completion script. Picocli's own tool sees no subcommand added in code. */
public final class BashCompletion {
  private BashCompletion() {}

  public static void main(String[] arguments) throws IOException {
    Files.writeString(Path.of(arguments[0]), AutoComplete.bash("genet", Genet.commandLine()));
  }
}
