package dev.genet.internal.cli;

import dev.genet.internal.audit.Reasons;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Shows the shortest chain that brings code into an enclave.")
final class WhyCommand extends AuditCommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "A folder that genet partition wrote.")
  private Path folder;

  @Parameters(index = "1", paramLabel = "MEMBER", description = "A class, or Class#member.")
  private String member;

  @Override
  public Integer call() {
    List<Reasons.Step> chain = Reasons.of(open(folder), member);
    print(chain, () -> chain.stream().map(step -> step.kind() + ": " + step.name()).toList());
    return Genet.DONE;
  }
}
