package dev.genet.internal.cli;

import picocli.AutoComplete;

/** Prints the archive's completion script. Picocli's own tool sees no subcommand added in code. */
public final class BashCompletion {
  private BashCompletion() {}

  public static void main(String[] arguments) {
    System.out.print(AutoComplete.bash("genet", Genet.commandLine()));
  }
}
