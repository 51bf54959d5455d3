package dev.genet.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files of classes that the test's own JVM has loaded. */
public final class OwnClasses {
  private OwnClasses() {}

  /** Its JAR or folder. */
  public static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Copies the class's package, and those below it, from one folder of classes to another. */
  public static void copyPackage(Class<?> member, Path classes) {
    Path root = locationOf(member);
    try (Stream<Path> files = Files.walk(root.resolve(member.getPackageName().replace('.', '/')))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = classes.resolve(root.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
