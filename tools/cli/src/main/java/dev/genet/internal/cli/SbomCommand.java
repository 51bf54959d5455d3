package dev.genet.internal.cli;

import dev.genet.internal.audit.BillOfMaterials;
import dev.genet.internal.audit.Outline;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "sbom",
    description = "Prints a CycloneDX bill of what an enclave keeps. It is always JSON.")
final class SbomCommand extends AuditCommand {
  @Parameters(paramLabel = "DIR", description = "A folder that genet partition wrote.")
  private Path folder;

  @Override
  public Integer call() {
    spec.commandLine().getOut().println(Outline.json(BillOfMaterials.of(open(folder))));
    return Genet.DONE;
  }
}
