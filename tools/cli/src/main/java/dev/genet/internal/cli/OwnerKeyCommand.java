package dev.genet.internal.cli;

import dev.genet.internal.attestation.OwnerKey;
import dev.genet.internal.model.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "owner-key",
    description = "Prints the <Owner> rule for a data owner's private key.")
final class OwnerKeyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The private key, which is made if need be.")
  private Path file;

  @Override
  public Integer call() {
    if (!Files.exists(file)) {
      WholeFile.create(file, OwnerKey.generate().toPem());
      spec.commandLine().getErr().println("Made " + file + ". Keep it from the host.");
    }
    spec.commandLine().getOut().println("<Owner>" + OwnerKey.read(file).publicText() + "</Owner>");
    return Genet.DONE;
  }
}
