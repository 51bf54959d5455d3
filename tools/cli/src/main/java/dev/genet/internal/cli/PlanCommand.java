package dev.genet.internal.cli;

import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.partitioner.Partitioner;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    sortOptions = false,
    description = "Prints what a partition would keep and let cross, and why. Writes no output.")
final class PlanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private InputOptions input;

  @Option(
      names = {"--classpath", "--class-path", "-cp"},
      required = true,
      paramLabel = "CP",
      description = "Folders and JARs, separated by colons. 'lib/*' and @file work too.")
  private String classPath;

  @Override
  public Integer call() throws IOException {
    spec.commandLine()
        .getOut()
        .print(
            Partitioner.plan(
                input.configuration, ClassPathSyntax.parse(classPath), input.jdk, input.cache()));
    spec.commandLine().getOut().flush();
    return Genet.DONE;
  }
}
