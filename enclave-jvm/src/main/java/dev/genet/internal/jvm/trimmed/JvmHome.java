package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.jvm.JdkTool;
import dev.genet.internal.jvm.RuntimeImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A copy of a JDK with the trimmed JVM in place of its own. */
final class JvmHome {
  private JvmHome() {}

  /** Makes it beside the library, unless it is there. */
  static Path of(Path library, Path jdk) throws IOException {
    Path home =
        library.resolveSibling(
            "home-" + FileDigests.of(jdk.resolve("lib/modules")).substring(0, 16));
    if (Files.exists(home)) {
      return home;
    }
    Path draft = library.resolveSibling("draft");
    FileUtils.deleteDirectory(draft.toFile());
    for (String part : List.of("bin", "conf", "include", "legal", "release")) {
      RuntimeImage.copy(jdk.resolve(part), draft.resolve(part));
    }
    for (Path part : list(jdk.resolve("lib"))) {
      if (!Files.exists(part.resolve(TrimmedJvm.LIBRARY)) && !part.endsWith("src.zip")) {
        RuntimeImage.copy(part, draft.resolve(jdk.relativize(part)));
      }
    }
    RuntimeImage.copy(library, draft.resolve(RuntimeImage.JVM));
    for (Path folder : List.of(draft.resolve("bin"), draft.resolve("lib"))) {
      for (Path file : list(folder)) {
        if (Files.isExecutable(jdk.resolve(draft.relativize(file)))) {
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
    }
    JdkTool.run(draft.resolve("bin/java"), jdk, "run on the trimmed JVM", List.of("-Xshare:dump"));
    return Files.move(draft, home);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
