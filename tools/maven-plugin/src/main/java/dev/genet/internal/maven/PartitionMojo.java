package dev.genet.internal.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Moves the entry classes and what they reach into a signed enclave. */
@Mojo(
    name = "partition",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class PartitionMojo extends BuildMojo {
  @Override
  void run() throws IOException {
    Path classes = Path.of(project.getBuild().getOutputDirectory());
    build(
        Stream.concat(Stream.of(classes), Dependencies.of(project).map(Dependencies::fileOf))
            .toList(),
        null);
  }
}
