package dev.genet.internal.cli;

import dev.genet.internal.audit.Inspection;
import dev.genet.internal.audit.Outline;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Shows what an enclave trusts, and every way in and out.")
final class InspectCommand extends AuditCommand {
  @Parameters(paramLabel = "DIR", description = "A folder that genet partition wrote.")
  private Path folder;

  @Override
  public Integer call() {
    Inspection inspection = Inspection.of(open(folder));
    print(inspection, () -> Outline.text(inspection));
    return Genet.DONE;
  }
}
