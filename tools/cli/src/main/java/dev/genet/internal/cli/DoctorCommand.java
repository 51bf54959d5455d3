package dev.genet.internal.cli;

import dev.genet.internal.partitioner.Machine;
import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
      List<String> toRun = machine.lacksToRun(backend);
      List<String> toBuild = machine.lacksToBuild(backend);
      List<String> lacks = Stream.concat(toRun.stream(), toBuild.stream()).distinct().toList();
      List<String> notes = machine.notesOn(backend);
      findings.add(
          new Finding(backend.toString(), toBuild.isEmpty(), toRun.isEmpty(), lacks, notes));
      lines.add(backend + ": " + verdict(toBuild.isEmpty(), toRun.isEmpty()));
      lacks.forEach(lack -> lines.add("  - " + lack));
      notes.forEach(note -> lines.add("  " + note));
    }
    print(findings, () -> lines);
    return findings.stream().anyMatch(Finding::runs) ? Genet.DONE : Genet.CHECK_FAILED;
  }

  private static String verdict(boolean builds, boolean runs) {
    if (builds) {
      return runs ? "can run here" : "can be built here, but not run";
    }
    return runs
        ? "cannot be built here, and runs only what was built elsewhere"
        : "cannot run here";
  }
}
