package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.model.cache.Cache;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderZipTest {
  private static final String LARGE = "runtime/lib/modules";
  private static final Map<String, String> FILES =
      Map.of(
          LARGE, "class".repeat(50_000), "enclave.jar", "jar".repeat(50_000), "runtime/empty", "");

  private Path folder;
  private Cache cache;
  private SortedMap<String, String> digests;

  @BeforeEach
  void write(@TempDir Path root) throws IOException {
    folder = root.resolve("out");
    cache = Cache.in(root.resolve("cache"));
    Files.createDirectories(folder.resolve(LARGE).getParent());
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    digests = FileDigests.below(folder);
  }

  private static Map<String, String> filesIn(byte[] zip) throws IOException {
    Map<String, String> files = new HashMap<>();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        files.put(entry.getName(), new String(in.readAllBytes(), UTF_8));
      }
    }
    return files;
  }

  @Test
  void hasEachFileAndTheSameBytesFromTheCache() throws IOException {
    byte[] cold = FolderZip.of(folder, digests, Cache.NONE);
    assertThat(filesIn(cold)).isEqualTo(FILES);
    assertThat(FolderZip.of(folder, digests, cache)).isEqualTo(cold);

    // Only the cache has it now.
    Files.writeString(folder.resolve(LARGE), "other".repeat(50_000));
    assertThat(FolderZip.of(folder, digests, cache)).isEqualTo(cold);
  }

  @Test
  void aFileThatChangedAfterItsDigestSpoilsNoLaterBuild() throws IOException {
    Files.writeString(folder.resolve(LARGE), "other".repeat(50_000));
    assertThat(filesIn(FolderZip.of(folder, digests, cache))).isNotEqualTo(FILES);

    Files.writeString(folder.resolve(LARGE), FILES.get(LARGE));
    assertThat(filesIn(FolderZip.of(folder, digests, cache))).isEqualTo(FILES);
  }
}
