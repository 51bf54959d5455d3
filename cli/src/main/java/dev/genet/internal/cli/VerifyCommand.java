package dev.genet.internal.cli;

import dev.genet.internal.audit.FolderVerifier;
import dev.genet.internal.audit.Verdict;
import dev.genet.internal.model.BadInputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "verify", description = "Checks an output folder's signature and every digest.")
final class VerifyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A folder that genet partition wrote.")
  private Path folder;

  @Override
  public Integer call() {
    if (!FolderVerifier.looksLikeOutput(folder)) {
      throw new BadInputException(
          folder, "is not an output folder. Name the one that holds enclave.jar.");
    }
    Verdict verdict = FolderVerifier.verify(folder);
    if (verdict.problems().isEmpty()) {
      spec.commandLine().getOut().println(verdict.summary());
      return Genet.DONE;
    }
    PrintWriter err = spec.commandLine().getErr();
    verdict.problems().forEach(problem -> err.println("failed: " + problem));
    err.println("Restore the folder, or run genet partition again.");
    return Genet.CHECK_FAILED;
  }
}
