package dev.genet.internal.cli;

import dev.genet.internal.audit.AuditException;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code genet} command. */
@Command(
    name = "genet",
    description = "Partitions Java applications for hardware enclaves.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Genet.Version.class,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:done", "1:a check failed", "2:wrong usage or input"})
public final class Genet {
  static final int DONE = 0;
  static final int CHECK_FAILED = 1;
  static final int BAD_INPUT = 2;

  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          PartitionCommand.class,
          PlanCommand.class,
          UnpackCommand.class,
          ImageCommand.class,
          TraceCommand.class,
          DoctorCommand.class,
          JvmCommand.class,
          VerifyCommand.class,
          InspectCommand.class,
          WhyCommand.class,
          DiffCommand.class,
          SbomCommand.class,
          VerifyQuoteCommand.class,
          CollateralCommand.class,
          OwnerKeyCommand.class,
          ProvisionCommand.class,
          EncryptCommand.class,
          DecryptCommand.class,
          CommandLine.HelpCommand.class);

  private Genet() {}

  public static void main(String[] arguments) {
    // Describing every subcommand takes longer than most of them run.
    Optional<Class<?>> named =
        SUBCOMMANDS.stream()
            .filter(
                type ->
                    type != CommandLine.HelpCommand.class
                        && arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
            .findFirst();
    CommandLine genet = commandLine(named.isPresent() ? List.of(named.get()) : SUBCOMMANDS);
    int status = genet.execute(arguments);
    genet.getOut().flush();
    if (System.out.checkError() && !printsToAPipe()) {
      System.err.println(
          "error: The standard output was not written whole. Check the free space where it goes. [GEN401]");
      status = BAD_INPUT;
    }
    System.exit(status);
  }

  /** A reader such as head closes its pipe early on purpose. */
  private static boolean printsToAPipe() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/1")).toString().startsWith("pipe:");
    } catch (IOException e) {
      return false;
    }
  }

  public static CommandLine commandLine() {
    return commandLine(SUBCOMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> subcommands) {
    CommandLine genet = new CommandLine(new Genet());
    subcommands.forEach(genet::addSubcommand);
    return genet
        // @file belongs to --classpath.
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof BadInputException mistake) {
                mistake
                    .warnings()
                    .forEach(warning -> command.getErr().println("warning: " + warning));
                mistake.errors().forEach(error -> command.getErr().println("error: " + error));
              } else if (failure instanceof AuditException) {
                command
                    .getErr()
                    .println("error: " + Outline.printable(String.valueOf(failure.getMessage())));
              } else if (failure instanceof InvalidPathException path) {
                command
                    .getErr()
                    .println(
                        "error: "
                            + path.getMessage()
                            + ". Check the path, and use a UTF-8 locale. [GEN401]");
              } else {
                throw failure;
              }
              return BAD_INPUT;
            });
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"genet " + Genet.class.getPackage().getImplementationVersion()};
    }
  }
}
