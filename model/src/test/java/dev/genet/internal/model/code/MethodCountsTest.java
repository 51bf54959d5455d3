package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.kit.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MethodCountsTest {
  @TempDir Path folder;

  @Test
  void theCountsFollowTheJarsContent() throws IOException {
    Cache cache = Cache.in(folder.resolve("cache"));
    Path first = jarOf("first.jar", "class A { void run() {} }");

    assertThat(count(first, cache)).isEqualTo(Map.of("A", 2));
    assertThat(count(first, cache)).isEqualTo(count(first, Cache.NONE));
    assertThat(count(jarOf("first.jar", "interface A {}"), cache)).isEqualTo(Map.of("A", 0));
  }

  /** With a damaged class, and one in the wrong folder. */
  private Path jarOf(String name, String source) throws IOException {
    byte[] bytes = Javac.compile(source).get("A");
    Path jar = folder.resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String entry : List.of("A", "moved/A", "Damaged")) {
        out.putNextEntry(new ZipEntry(entry + ".class"));
        out.write(entry.equals("Damaged") ? new byte[3] : bytes);
      }
    }
    return jar;
  }

  private static Map<String, Integer> count(Path path, Cache cache) throws IOException {
    try (Container jar = ClassPath.openOwn(path)) {
      return MethodCounts.of(jar, cache);
    }
  }
}
