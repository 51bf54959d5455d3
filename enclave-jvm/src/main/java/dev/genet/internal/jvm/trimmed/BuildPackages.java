package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.model.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What building HotSpot needs beyond a base system and a JDK. */
final class BuildPackages {
  private static final Map<String, String> PACKAGE_OF_COMMAND =
      Map.of(
          "autoconf", "autoconf",
          "bash", "bash",
          "file", "file",
          "g++", "g++",
          "make", "make",
          "objcopy", "binutils",
          "patch", "patch",
          "unzip", "unzip",
          "xz", "xz-utils",
          "zip", "zip");

  private BuildPackages() {}

  static void require() {
    List<String> folders = List.of(Objects.toString(System.getenv("PATH"), "").split(":", -1));
    List<String> missing =
        PACKAGE_OF_COMMAND.entrySet().stream()
            .filter(entry -> !isIn(folders.stream(), entry.getKey()))
            .map(Map.Entry::getValue)
            .sorted()
            .toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "PATH",
          "lacks tools that build HotSpot. On Debian or Ubuntu, run: apt-get install "
              + String.join(" ", missing)
              + " [GEN431]");
    }
  }

  private static boolean isIn(Stream<String> folders, String command) {
    return folders.anyMatch(folder -> Files.isExecutable(Path.of(folder, command)));
  }
}
