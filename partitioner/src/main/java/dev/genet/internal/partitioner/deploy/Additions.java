package dev.genet.internal.partitioner.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.host.Build;
import dev.genet.internal.host.EmbeddedEnclave;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.partitioner.pack.FolderZip;
import dev.genet.internal.partitioner.sign.DigestList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;

/** What an archive gains from an output folder: the files of host.jar, and the folder itself. */
final class Additions {
  private Additions() {}

  /** By their names on the class path. {@code digests} has each file of the folder. */
  static SortedMap<String, byte[]> from(Path folder, SortedMap<String, String> digests, Cache cache)
      throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    try (Zip host = new Zip(folder.resolve("host.jar"))) {
      host.files().forEach(file -> files.put(file, host.read(file)));
    }
    String resources =
        files.keySet().stream()
            .filter(file -> file.startsWith(Build.ENCLAVES) && file.endsWith("/" + Build.BOUNDARY))
            .map(file -> file.substring(0, file.length() - Build.BOUNDARY.length()))
            .findFirst()
            .orElseThrow();
    String descriptor =
        EmbeddedEnclave.HEADER + DigestList.digestOf(folder.resolve(DigestList.LIST)) + "\n";
    files.put(resources + EmbeddedEnclave.DESCRIPTOR, descriptor.getBytes(UTF_8));
    // All of it, so that the unpacked folder can be verified and audited like the first.
    files.put(resources + EmbeddedEnclave.CONTENTS, FolderZip.of(folder, digests, cache));
    return files;
  }
}
