package dev.genet.internal.model.classpath;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Reads a class path as it is typed for {@code java -cp}, and as tools write it into files. */
public final class ClassPathSyntax {
  private ClassPathSyntax() {}

  public static List<Path> parse(String classPath) {
    List<Path> paths = new ArrayList<>();
    for (String part : classPath.split(File.pathSeparator, -1)) {
      if (part.startsWith("@")) {
        readList(Path.of(part.substring(1))).forEach(listed -> expand(listed, paths));
      } else {
        expand(part, paths);
      }
    }
    return paths;
  }

  /** Entries may be on separate lines, and the file may be one for {@code java @file}. */
  private static Stream<String> readList(Path file) {
    return TextFiles.read(file)
        .lines()
        .map(line -> line.strip().replaceFirst("^(-cp|-classpath|--class-path)(\\s+|=|$)", ""))
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.replaceFirst("^([\"'])(.*)\\1$", "$2"))
        .flatMap(line -> Arrays.stream(line.split(File.pathSeparator, -1)))
        .filter(part -> !part.isEmpty());
  }

  private static void expand(String part, List<Path> paths) {
    if (!part.equals("*") && !part.endsWith("/*")) {
      paths.add(Path.of(part));
      return;
    }
    Path folder = Path.of(part.substring(0, part.length() - 1));
    if (!Files.isDirectory(folder)) {
      paths.add(folder);
      return;
    }
    // The JVM leaves the order to the file system. A build must not depend on that.
    try (Stream<Path> files = Files.list(folder)) {
      files
          .filter(file -> file.toString().matches("(?s).*\\.(jar|JAR)"))
          .sorted()
          .forEach(paths::add);
    } catch (IOException e) {
      throw new BadInputException(
          folder, "cannot be listed (" + e + "). Check its permissions. [GEN401]");
    }
  }
}
