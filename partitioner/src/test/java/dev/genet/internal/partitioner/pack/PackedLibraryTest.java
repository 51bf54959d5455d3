package dev.genet.internal.partitioner.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedLibraryTest {
  private static Key keyOf(String module, String file, int content, String homeFile) {
    return PackedLibrary.keyOf(
        new ClassLibrary(
            new TreeMap<>(Map.of(module, new TreeMap<>(Map.of(file, new byte[] {(byte) content})))),
            new TreeSet<>(Set.of(homeFile))));
  }

  @Test
  void theKeyHasEachPartOfTheLibrary() {
    assertThat(keyOf("m", "f", 0, "h"))
        .isEqualTo(keyOf("m", "f", 0, "h"))
        .isNotIn(
            keyOf("n", "f", 0, "h"),
            keyOf("m", "g", 0, "h"),
            keyOf("m", "f", 1, "h"),
            keyOf("m", "f", 0, "i"));
  }

  @Test
  void theKeyHasTheJdksFilesAndNotTheHeap(@TempDir Path folder) throws IOException {
    Cache cache = Cache.in(folder.resolve("cache"));
    Path jdk = folder.resolve("jdk");
    Path jvm =
        Files.writeString(
            Files.createDirectories(jdk.resolve("lib/server")).resolve("libjvm.so"), "one");
    Key library = keyOf("m", "f", 0, "h");
    Key before = PackedLibrary.keyOn(library, jdk, withHeap(1), cache);
    assertThat(PackedLibrary.keyOn(library, jdk, withHeap(2), cache)).isEqualTo(before);
    Files.writeString(jvm, "two");
    assertThat(PackedLibrary.keyOn(library, jdk, withHeap(1), cache)).isNotEqualTo(before);
  }

  private static Jvm withHeap(long gigabytes) {
    return new Jvm(gigabytes << 30, 4, 0, new Defaults(Locale.ROOT, "UTC", "UTF-8"), null);
  }
}
