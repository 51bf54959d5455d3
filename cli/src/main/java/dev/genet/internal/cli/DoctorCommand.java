package dev.genet.internal.cli;

import dev.genet.internal.partitioner.Machine;
import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Says which back ends this machine can run, and what each lacks.")
final class DoctorCommand extends AuditCommand {
  record Finding(
      String backend, boolean builds, boolean runs, List<String> lacks, List<String> notes) {}

  @Override
  public Integer call() throws IOException {
    Machine machine = Machine.examine();
    List<Finding> findings = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (Backend backend : Backend.values()) {
      List<String> lacks = machine.lacksFor(backend);
      boolean builds = machine.builds(backend);
      List<String> notes = machine.notesOn(backend);
      findings.add(new Finding(backend.toString(), builds, lacks.isEmpty(), lacks, notes));
      lines.add(
          backend
              + ": "
              + (lacks.isEmpty()
                  ? "can run here"
                  : builds ? "can be built here, but not run" : "cannot run here"));
      lacks.forEach(lack -> lines.add("  - " + lack));
      notes.forEach(note -> lines.add("  " + note));
    }
    print(findings, () -> lines);
    return findings.stream().anyMatch(Finding::runs) ? Genet.DONE : Genet.CHECK_FAILED;
  }
}
