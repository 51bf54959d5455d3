package dev.genet.internal.model.cache;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The code that is running: Genet's, its libraries' and the JVM's. */
final class OwnBuild {
  private static final String PACKAGE = "dev/genet/internal";

  /** A test runner's JAR that only names others is smaller, and differs from run to run. */
  private static final long SMALL = 1 << 14;

  private static @Nullable String digest;

  private OwnBuild() {}

  /** Worked out once, since loaded code stays as it is when its files are replaced. */
  static synchronized String digest(Cache cache) {
    if (digest == null) {
      digest =
          cache.digestOfGroup(files())
              + System.getProperty("java.vendor")
              + System.getProperty("java.runtime.version");
    }
    return digest;
  }

  static List<Path> files() {
    try {
      Set<Path> code = new LinkedHashSet<>();
      for (String marker : List.of(PACKAGE, JarFile.MANIFEST_NAME)) {
        for (URL url : Collections.list(OwnBuild.class.getClassLoader().getResources(marker))) {
          if (url.openConnection() instanceof JarURLConnection jar) {
            Path file = Path.of(jar.getJarFileURL().toURI());
            if (hasCode(file)) {
              code.add(file);
            }
          } else if (marker.equals(PACKAGE)) {
            code.add(Path.of(url.toURI()).resolve("../../..").normalize());
          }
        }
      }
      return List.copyOf(code);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean hasCode(Path file) throws IOException {
    if (Files.size(file) > SMALL) {
      return true;
    }
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      return jar.stream()
          .anyMatch(
              entry -> !entry.isDirectory() && !entry.getName().equals(JarFile.MANIFEST_NAME));
    }
  }
}
