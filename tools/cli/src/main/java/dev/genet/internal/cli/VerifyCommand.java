package dev.genet.internal.cli;

import dev.genet.internal.audit.Demands;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Checks the signature and every digest of an output folder or an image.")
final class VerifyCommand extends AuditCommand {
  @Parameters(
      paramLabel = "DIR",
      description = "A folder that genet partition wrote, or the tar file of an image.")
  private Path folder;

  @Option(
      names = "--signer",
      paramLabel = "CERT",
      description = "The certificate that must have signed it.")
  private @Nullable Path signer;

  @Option(
      names = "--release",
      description =
          "Refuses a development key and insecure options, and says which protections are lacking.")
  private boolean release;

  @Option(
      names = "--against",
      paramLabel = "CP",
      description = "Checks that each kept method is that of this class path.")
  private @Nullable String against;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "Checks the enclave's JDK, and its class-data archive, against this one.")
  private @Nullable Path jdk;

  @Override
  public Integer call() {
    Demands demands =
        new Demands(signer, release, against == null ? null : ClassPathSyntax.parse(against), jdk);
    Demands.Finding finding =
        Files.isRegularFile(folder)
            ? demands.checkImage(folder)
            : demands.check(outputFolder(folder));
    print(
        finding, () -> finding.problems().isEmpty() ? finding.summary() : finding.summaryOfLacks());
    finding
        .problems()
        .forEach(
            problem ->
                spec.commandLine().getErr().println("failed: " + Outline.printable(problem)));
    return finding.problems().isEmpty() ? Genet.DONE : Genet.CHECK_FAILED;
  }
}
