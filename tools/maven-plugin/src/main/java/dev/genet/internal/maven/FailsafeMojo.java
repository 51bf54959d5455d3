package dev.genet.internal.maven;

import dev.genet.internal.host.Build;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Makes Failsafe's tests run against the partitioned program. Failsafe puts nothing before the
 * project's classes but the test classes, so this gives it a copy of those with host.jar unpacked.
 */
@Mojo(name = "failsafe", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
public final class FailsafeMojo extends GenetMojo {
  @Override
  void run() throws IOException {
    Path overlay = inBuildFolder("genet-test-classes");
    Path tests = Path.of(project.getBuild().getTestOutputDirectory());
    if (!tests.equals(overlay)) {
      FileUtils.deleteDirectory(overlay.toFile());
      if (Files.isDirectory(tests)) {
        FileUtils.copyDirectory(tests.toFile(), overlay.toFile());
      }
    }
    try (FileSystem host = FileSystems.newFileSystem(existingOutput().resolve("host.jar"));
        Stream<Path> entries = Files.walk(host.getPath(""))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path target = overlay.resolve(entry.toString());
        Files.createDirectories(target.getParent());
        Files.copy(entry, target, StandardCopyOption.REPLACE_EXISTING);
        if (entry.toString().startsWith(Build.ENCLAVES)) {
          Files.writeString(target.resolveSibling(Build.FOLDER), output.getAbsolutePath());
        }
      }
    }
    project.getBuild().setTestOutputDirectory(overlay.toString());
    getLog().info("Integration tests will run against the enclave in " + output + ".");
  }
}
