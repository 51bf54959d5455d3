package dev.genet.internal.cli;

import dev.genet.internal.model.Revision;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.deploy.Deployment;
import dev.genet.internal.partitioner.driver.Driver;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "partition",
    sortOptions = false,
    description = "Moves the entry classes and what they reach into a signed enclave.")
final class PartitionCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private InputOptions input;

  @Option(
      names = {"--classpath", "--class-path", "-cp"},
      paramLabel = "CP",
      description =
          "Folders and JARs, separated by colons. 'lib/*' and @file work too. With --archive: what"
              + " the archive needs and does not hold, such as its container's API.")
  private @Nullable String classPath;

  @Option(
      names = "--archive",
      paramLabel = "FILE",
      description =
          "The application's JAR, WAR or Spring Boot JAR. Also writes a copy of it with the proxies"
              + " and the enclave inside.")
  private @Nullable Path archive;

  @Option(
      names = "--archive-output",
      paramLabel = "FILE",
      description = "Where that copy goes. Default: app-genet.jar beside app.jar.")
  private @Nullable Path archiveOutput;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder, or an earlier output.")
  private Path output;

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

  @Option(
      names = "--sgx-key",
      paramLabel = "FILE",
      description =
          "Signs an sgx enclave with this key from gramine-sgx-gen-private-key, and not with a development key.")
  private @Nullable Path sgxKey;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    if (archive == null && classPath == null) {
      throw new ParameterException(spec.commandLine(), "Give --classpath, --archive or both.");
    }
    if (archive == null && archiveOutput != null) {
      throw new ParameterException(spec.commandLine(), "--archive-output needs --archive.");
    }
    SigningKey key = SigningKeys.choose(keystore, alias, passwordFile, this::prompt);
    List<Path> paths = classPath == null ? List.of() : ClassPathSyntax.parse(classPath);
    Request request =
        new Request(
            input.configuration,
            paths,
            Map.of(),
            Revision.UNKNOWN,
            output,
            input.jdk,
            key,
            sgxKey,
            input.cache());
    Deployment deployment = deployment();
    Driver.Outcome outcome = Driver.run(request, deployment, stage -> out.println(stage + "..."));
    outcome
        .warnings()
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    String report = " Its report is " + output.resolve("report.html") + ".";
    out.println(
        (outcome.wasUpToDate() ? output + " is up to date." : "Wrote " + output + ".") + report);
    if (deployment != null) {
      out.println(
          (outcome.wasUpToDate() ? "So is " : "Wrote ")
              + deployment.target()
              + ", the one file to deploy.");
    }
    outcome.summary().forEach(out::println);
    if (!outcome.wasUpToDate()) {
      StartupArchive.writeIfAsked();
    }
    return Genet.DONE;
  }

  private @Nullable Deployment deployment() {
    if (archive == null) {
      return null;
    }
    return new Deployment(
        archive, archiveOutput != null ? archiveOutput : Deployment.beside(archive));
  }

  @SuppressWarnings("SystemConsoleNull")
  private Optional<char[]> prompt() {
    return Optional.ofNullable(System.console())
        .map(terminal -> terminal.readPassword("Password of %s: ", keystore));
  }
}
