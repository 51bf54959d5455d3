package dev.genet.internal.cli;

import dev.genet.internal.audit.Difference;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Shows what entered, left, changed or was loosened between two enclaves.")
final class DiffCommand extends AuditCommand {
  @Parameters(index = "0", paramLabel = "BEFORE", description = "The earlier output folder.")
  private Path before;

  @Parameters(index = "1", paramLabel = "AFTER", description = "The later one.")
  private Path after;

  @Option(names = "--fail-on-growth", description = "Fails if anything entered or was loosened.")
  private boolean failOnGrowth;

  @Option(
      names = "--fail-on-change",
      description = "Fails if the enclaves differ at all, but for their signers.")
  private boolean failOnChange;

  @Override
  public Integer call() {
    Difference difference = Difference.between(open(before), open(after));
    print(difference, difference::text);
    String verdict = difference.verdict(failOnGrowth, failOnChange);
    if (verdict != null) {
      spec.commandLine()
          .getErr()
          .println(
              "failed: The enclave has "
                  + verdict
                  + ". Undo that, or accept the later folder as the baseline.");
      return Genet.CHECK_FAILED;
    }
    return Genet.DONE;
  }
}
