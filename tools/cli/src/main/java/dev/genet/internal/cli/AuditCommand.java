package dev.genet.internal.cli;

import dev.genet.internal.audit.Enclave;
import dev.genet.internal.audit.FolderVerifier;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the auditor's commands share. */
abstract class AuditCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--json", description = "Prints all of the answer, as JSON.")
  boolean json;

  static Path outputFolder(Path folder) {
    if (!FolderVerifier.looksLikeOutput(folder)) {
      throw new BadInputException(
          folder, "is not an output folder. Name the one that holds enclave.jar. [GEN801]");
    }
    return folder;
  }

  static Enclave open(Path folder) {
    return Enclave.open(outputFolder(folder));
  }

  void print(Object finding, Supplier<List<String>> forPeople) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Outline.json(finding));
    } else {
      forPeople.get().forEach(line -> out.println(Outline.printable(line)));
    }
  }
}
