package dev.genet.internal.maven;

import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;

/** What is on a project's class path beside its own classes. */
final class Dependencies {
  private Dependencies() {}

  /** Provided ones too: the enclave has no container to provide them. */
  static Stream<Artifact> of(MavenProject project) {
    return project.getArtifacts().stream()
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath());
  }

  /** But for those that were shaded in: relocation hides them by any other sign. */
  static Stream<Artifact> beside(Path archive, MavenProject project) {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return of(project)
          .filter(
              artifact ->
                  Artifact.SCOPE_PROVIDED.equals(artifact.getScope())
                      || artifact.hasClassifier()
                      || zip.getEntry(descriptorOf(artifact)) == null)
          .toList()
          .stream();
    } catch (IOException e) {
      throw TextFiles.unreadable(archive, e);
    }
  }

  static Path fileOf(Artifact artifact) {
    return artifact.getFile().toPath();
  }

  private static String descriptorOf(Artifact artifact) {
    return "META-INF/maven/%s/%s/pom.properties"
        .formatted(artifact.getGroupId(), artifact.getArtifactId());
  }
}
