package dev.genet.internal.maven;

import dev.genet.internal.image.ImageRequest;
import dev.genet.internal.model.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Writes a container image of what the archive goal made, with the dependencies that it needs. */
@Mojo(
    name = "image",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class ImageMojo extends GenetMojo {
  /** The image's tar file. */
  @Parameter(
      property = "genet.imageOutput",
      defaultValue = "${project.build.directory}/genet-image.tar")
  private File imageOutput;

  /** An image in a registry, or a tar file of one. By default Temurin's JRE. */
  @Parameter(property = "genet.base")
  private @Nullable String base;

  /** The image's own name and tag. */
  @Parameter(property = "genet.imageName")
  private @Nullable String imageName;

  /** The class that starts the program. By default the manifest's. */
  @Parameter(property = "genet.mainClass")
  private @Nullable String mainClass;

  /** The archive's path in the image. */
  @Parameter(property = "genet.destination")
  private @Nullable String destination;

  /** The classifier that the archive goal gave its copy. */
  @Parameter(property = "genet.classifier", defaultValue = "genet")
  private String classifier;

  @Override
  void run() {
    Path archive =
        project.getAttachedArtifacts().stream()
            .filter(attached -> classifier.equals(attached.getClassifier()))
            .map(Dependencies::fileOf)
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        project.getArtifactId(),
                        "has no partitioned archive yet. Run the archive goal first, in the same build. [GEN440]"));
    List<Path> libraries =
        Dependencies.beside(archive, project)
            .filter(artifact -> !Artifact.SCOPE_PROVIDED.equals(artifact.getScope()))
            .map(Dependencies::fileOf)
            .toList();
    new ImageRequest(
            archive,
            libraries,
            mainClass,
            baseFromProject(),
            imageName,
            destination,
            imageOutput.toPath())
        .write(getLog()::info)
        .forEach(getLog()::info);
    getLog().info("The image is " + imageOutput + ".");
  }

  /** Or an outdated one could be deployed. */
  @Override
  void whenSkipped() throws IOException {
    if (imageOutput.toPath().normalize().startsWith(inBuildFolder(""))) {
      Files.deleteIfExists(imageOutput.toPath());
    }
  }

  /** A file's path starts at the module, like those of all other parameters. */
  private @Nullable String baseFromProject() {
    return base == null ? null : ImageRequest.baseFrom(project.getBasedir().toPath(), base);
  }
}
