package dev.genet.internal.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** Takes back what a build packaged but did not partition, so that nobody deploys it. */
record Withdrawal(MavenProject project, Log log) {
  /** Deletes the project's main artifact and these, but nothing outside the build folder. */
  void of(Path... archives) throws IOException {
    Path buildFolder = Path.of(project.getBuild().getDirectory()).normalize();
    List<Path> built =
        Stream.concat(
                Stream.ofNullable(project.getArtifact().getFile()).map(File::toPath),
                Stream.of(archives))
            .map(Path::normalize)
            .flatMap(Withdrawal::withOriginals)
            .filter(file -> file.startsWith(buildFolder) && Files.isRegularFile(file))
            .distinct()
            .toList();
    for (Path file : built) {
      Files.delete(file);
      log.warn("Removed " + file + ", since this build is not partitioned. [GEN314]");
    }
    // Later modules and Failsafe compile and test against the classes.
    project.getArtifact().setFile(new File(project.getBuild().getOutputDirectory()));
    project.getProperties().setProperty("maven.install.skip", "true");
    project.getProperties().setProperty("maven.deploy.skip", "true");
    log.warn(
        "There is nothing to install or deploy. For that, build on Linux without genet.skip. [GEN314]");
  }

  /** Shade and Spring Boot keep what they repackaged under these names. */
  private static Stream<Path> withOriginals(Path archive) {
    return Stream.of(
        archive,
        archive.resolveSibling("original-" + archive.getFileName()),
        archive.resolveSibling(archive.getFileName() + ".original"));
  }
}
