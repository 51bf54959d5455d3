package dev.genet.internal.model.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.cache.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarTest {
  @TempDir Path folder;

  @Test
  void aSummaryFromTheCacheShowsWhatAFreshOneDoes() throws IOException {
    Path path =
        write(
            "a.txt",
            "META-INF/versions/11/a.txt",
            "META-INF/versions/21/a.txt",
            "META-INF/versions/9/é.txt");
    Cache cache = Cache.in(folder.resolve("cache"));

    for (Cache each : List.of(Cache.NONE, cache, cache)) {
      try (Jar jar = new Jar(path, JdkTarget.JDK_17, each)) {
        assertThat(jar.files()).containsExactly("META-INF/MANIFEST.MF", "a.txt", "é.txt");
        assertThat(jar.read("a.txt")).asString(UTF_8).isEqualTo("META-INF/versions/11/a.txt");
        assertThat(jar.manifest().getMainAttributes().getValue("Class-Path")).isEqualTo("b.jar");
        assertThat(jar.manifest().getEntries()).containsOnlyKeys("com/example/");
        assertThat(jar.manifest().getAttributes("com/example/").getValue("Sealed"))
            .isEqualTo("true");
      }
    }
    try (Jar jar = new Jar(path, JdkTarget.JDK_21, cache)) {
      assertThat(jar.read("a.txt")).asString(UTF_8).isEqualTo("META-INF/versions/21/a.txt");
    }
  }

  @Test
  void aReplacedJarIsListedAnew() throws IOException {
    Cache cache = Cache.in(folder.resolve("cache"));
    new Jar(write("a.txt"), JdkTarget.JDK_17, cache).close();

    try (Jar jar = new Jar(write("b.txt"), JdkTarget.JDK_17, cache)) {
      assertThat(jar.files()).contains("b.txt").doesNotContain("a.txt");
    }
  }

  @Test
  void aDamagedJarIsBadInput() throws IOException {
    Path path = Files.writeString(folder.resolve("a.jar"), "no archive");

    assertThatThrownBy(() -> new Jar(path, JdkTarget.JDK_17, Cache.in(folder.resolve("cache"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is damaged, or not a JAR");
  }

  /** Each entry holds its own name. */
  private Path write(String... entries) throws IOException {
    Path path = folder.resolve("a.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(path))) {
      out.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
      out.write(
          """
          Multi-Release: true
          Class-Path: b.jar

          Name: com/example/
          Sealed: true

          Name: a.txt
          SHA-256-Digest: AAAA
          """
              .getBytes(UTF_8));
      for (String entry : entries) {
        out.putNextEntry(new ZipEntry(entry));
        out.write(entry.getBytes(UTF_8));
      }
    }
    return path;
  }
}
