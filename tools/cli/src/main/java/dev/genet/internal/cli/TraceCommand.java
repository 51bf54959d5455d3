package dev.genet.internal.cli;

import dev.genet.internal.partitioner.Tracer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Runs the plain program or its tests, and prints the rules that genet.xml lacks.")
final class TraceCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      defaultValue = "genet.xml",
      description = "The configuration. By default genet.xml.")
  private Path config;

  @Option(
      names = "--classpath",
      paramLabel = "CP",
      description = "The class path to partition. By default the traced one.")
  private @Nullable String classPath;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      defaultValue = "${sys:java.home}",
      description = "The enclave's JDK: 17, 21 or 25. By default the running one.")
  private Path jdk;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "After --, such as java -cp classes Main.")
  private List<String> command;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    Tracer.Advice advice = Tracer.run(config, classPath, jdk, command, err);
    advice.rules().forEach(spec.commandLine().getOut()::println);
    err.println(
        "Lookups beneath entry methods: "
            + advice.lookups()
            + ". Rules to add to "
            + config
            + ": "
            + advice.rules().size()
            + ".");
    if (advice.status() != 0) {
      err.println(
          "failed: The command ended with status "
              + advice.status()
              + ", so it may not have shown every rule.");
    }
    return advice.status() == 0 ? Genet.DONE : Genet.CHECK_FAILED;
  }
}
