package dev.genet.internal.cli;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.partitioner.Partitioner;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.sign.DevelopmentKey;
import dev.genet.internal.partitioner.sign.Keystores;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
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
              + Keystores.PASSWORD_VARIABLE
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
    Request request =
        new Request(configuration, ClassPathSyntax.parse(classPath), output, jdk, signingKey());
    Report report = Partitioner.run(request, stage -> out.println(stage + "..."));
    report
        .warnings()
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    out.println("Wrote " + output + ". Its report is " + output.resolve("report.html") + ".");
    Partitioner.summary(report).forEach(out::println);
    return Genet.DONE;
  }

  private SigningKey signingKey() {
    Path file = keystore;
    if (file == null && (alias != null || passwordFile != null)) {
      throw new BadInputException(
          "", "--alias and --password-file need --keystore. Add it, or remove them.");
    }
    return file == null
        ? DevelopmentKey.load()
        : Keystores.load(
            file, alias, Keystores.password(passwordFile).orElseGet(() -> prompt(file)));
  }

  @SuppressWarnings("SystemConsoleNull")
  private static char[] prompt(Path keystore) {
    Console terminal = System.console();
    char[] typed = terminal == null ? null : terminal.readPassword("Password of %s: ", keystore);
    if (typed == null) {
      throw new BadInputException(
          keystore,
          "needs a password. Set " + Keystores.PASSWORD_VARIABLE + ", or give --password-file.");
    }
    return typed;
  }
}
