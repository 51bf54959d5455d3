package dev.genet.internal.cli;

import dev.genet.internal.partitioner.deploy.Unpacker;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "unpack",
    description =
        "Unpacks an archive's enclave ahead of time, and prints the folder that it is in.")
final class UnpackCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ARCHIVE", description = "A file that genet partition --archive wrote.")
  private Path archive;

  @Option(
      names = "--cache",
      required = true,
      paramLabel = "DIR",
      description = "The folder that -Dgenet.cache will name. It may be read-only by then.")
  private Path cache;

  @Override
  public Integer call() {
    Unpacker.unpack(archive, cache).forEach(spec.commandLine().getOut()::println);
    return Genet.DONE;
  }
}
