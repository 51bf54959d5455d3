package dev.genet.internal.cli;

import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.partitioner.JvmRequest;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "jvm", description = "Builds the trimmed JVM once, and prints its home.")
final class JvmCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--compiler",
      paramLabel = "NAME",
      description = "The one just-in-time compiler: ${COMPLETION-CANDIDATES}. Default: c2.")
  private Jvm.Compiler compiler = Jvm.Compiler.C2;

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "OpenJDK's tarball from Debian. Default: download it.")
  private @Nullable Path source;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description =
          "The JDK 17 or 25 that it is for, and whose class library the home gets. Default: the running JDK.")
  private Path jdk = Path.of(System.getProperty("java.home"));

  @Option(names = "--fastdebug", description = "With HotSpot's assertions. No enclave uses it.")
  private boolean debug;

  @Override
  public Integer call() {
    Path home =
        new JvmRequest(compiler, debug, jdk, source)
            .build(stage -> spec.commandLine().getErr().println(stage + "..."));
    spec.commandLine().getOut().println(home);
    return Genet.DONE;
  }
}
