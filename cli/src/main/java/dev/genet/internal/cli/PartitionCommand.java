package dev.genet.internal.cli;

import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.partitioner.Partitioner;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.Result;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "partition",
    sortOptions = false,
    description = "Moves the entry classes and what they reach into a signed enclave.")
final class PartitionCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--config", required = true, paramLabel = "FILE", description = "The genet.xml.")
  private Path configuration;

  @Option(
      names = {"--classpath", "--class-path", "-cp"},
      required = true,
      paramLabel = "CP",
      description = "Folders and JARs, separated by colons. 'lib/*' and @file work too.")
  private String classPath;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder, or an earlier output.")
  private Path output;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "The enclave's JDK 17. Default: the running JDK.")
  private Path jdk = Path.of(System.getProperty("java.home"));

  @Option(
      names = "--keystore",
      paramLabel = "FILE",
      description =
          "Signs with a key from this keystore, and not with the development key. The password comes from "
              + SigningKeys.PASSWORD_VARIABLE
              + ", a file or a prompt.")
  private @Nullable Path keystore;

  @Option(
      names = "--alias",
      paramLabel = "NAME",
      description = "The key, if the keystore has several.")
  private @Nullable String alias;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file whose first line is the keystore's password.")
  private @Nullable Path passwordFile;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    SigningKey key = SigningKeys.choose(keystore, alias, passwordFile, this::prompt);
    Request request =
        new Request(configuration, ClassPathSyntax.parse(classPath), Map.of(), output, jdk, key);
    Result result = Partitioner.run(request, stage -> out.println(stage + "..."));
    result
        .report()
        .warnings()
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    out.println("Wrote " + output + ". Its report is " + output.resolve("report.html") + ".");
    result.summary().forEach(out::println);
    return Genet.DONE;
  }

  @SuppressWarnings("SystemConsoleNull")
  private Optional<char[]> prompt() {
    return Optional.ofNullable(System.console())
        .map(terminal -> terminal.readPassword("Password of %s: ", keystore));
  }
}
