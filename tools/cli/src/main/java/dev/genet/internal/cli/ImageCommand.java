package dev.genet.internal.cli;

import dev.genet.internal.image.ImageRequest;
import dev.genet.internal.model.classpath.ClassPathSyntax;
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
    name = "image",
    sortOptions = false,
    description = "Writes an OCI container image that runs a partitioned archive.")
final class ImageCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ARCHIVE", description = "A file that genet partition --archive wrote.")
  private Path archive;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The image's tar file.")
  private Path output;

  @Option(
      names = "--base",
      paramLabel = "IMAGE",
      description =
          "An image in a registry, or a tar file of one. Default: Temurin's JRE for the program's Java.")
  private @Nullable String base;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The image's own name and tag. Default: from the archive's.")
  private @Nullable String name;

  @Option(
      names = {"--classpath", "--class-path", "-cp"},
      paramLabel = "CP",
      description = "The libraries that a JAR needs, and neither holds nor names in its manifest.")
  private @Nullable String classPath;

  @Option(names = "--main-class", paramLabel = "CLASS", description = "Default: the manifest's.")
  private @Nullable String mainClass;

  @Option(
      names = "--destination",
      paramLabel = "PATH",
      description =
          "The archive's path in the image, such as where the base's server finds a WAR. Default: in /app.")
  private @Nullable String destination;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    List<Path> libraries = classPath == null ? List.of() : ClassPathSyntax.parse(classPath);
    List<String> summary =
        new ImageRequest(archive, libraries, mainClass, base, name, destination, output)
            .write(stage -> out.println(stage + "..."));
    out.println("Wrote " + output + ".");
    summary.forEach(out::println);
    return Genet.DONE;
  }
}
