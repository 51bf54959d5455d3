package dev.genet.internal.partitioner.pack;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.Deflater;

/**
 * An output folder as a ZIP file. Most of its bytes are the JVM and its class library, which take
 * longer to compress than the rest of a build does, so the cache keeps them compressed.
 */
public final class FolderZip {
  /** A smaller file is compressed about as soon as it is found in the cache. */
  private static final long WORTH_KEEPING = 1 << 16;

  private FolderZip() {}

  /** {@code digests} has the SHA-256 of each file, by its path in the folder. */
  public static byte[] of(Path folder, SortedMap<String, String> digests, Cache cache)
      throws IOException {
    SortedMap<String, Deflated> entries = new TreeMap<>();
    for (Map.Entry<String, String> digest : digests.entrySet()) {
      String name = digest.getKey();
      Path file = folder.resolve(name);
      entries.put(
          name,
          name.startsWith("runtime/") && Files.size(file) >= WORTH_KEEPING
              ? throughCache(file, digest.getValue(), cache)
              : Deflated.of(
                  Files.readAllBytes(file),
                  name.endsWith(".jar") ? Deflater.NO_COMPRESSION : Deflater.DEFAULT_COMPRESSION));
    }
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    JarWriter.write(zip, List.of(entries));
    return zip.toByteArray();
  }

  private static Deflated throughCache(Path file, String digest, Cache cache) throws IOException {
    Deflated deflated = cache.find(keyOf(digest), Deflated.FORMAT);
    if (deflated == null) {
      deflated = Deflated.of(Files.readAllBytes(file));
      // By what was read, in case the file has changed since the build wrote it.
      cache.put(keyOf(HexFormat.of().formatHex(deflated.sha256())), Deflated.FORMAT, deflated);
    }
    return deflated;
  }

  private static Key keyOf(String digest) {
    return Key.of("deflated").with(digest);
  }
}
