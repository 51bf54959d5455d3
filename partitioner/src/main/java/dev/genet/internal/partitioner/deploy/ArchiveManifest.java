package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.partitioner.sign.JarSignature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** What the copy's manifest needs beyond the original's. */
final class ArchiveManifest {
  private static final Attributes.Name NATIVE_ACCESS = new Attributes.Name("Enable-Native-Access");

  private ArchiveManifest() {}

  /** The archive's manifest by its name, if it changes. */
  static Map<String, byte[]> merged(Zip archive, byte[] hostManifest, Set<String> newFiles)
      throws IOException {
    if (!archive.has(JarFile.MANIFEST_NAME)) {
      return Map.of();
    }
    Manifest own = new Manifest(new ByteArrayInputStream(archive.read(JarFile.MANIFEST_NAME)));
    // Without it, no main attribute would be written.
    own.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
    Manifest before = new Manifest(own);
    addPackageSections(own, new Manifest(new ByteArrayInputStream(hostManifest)), newFiles);
    if (own.getMainAttributes().containsKey(Attributes.Name.MAIN_CLASS)) {
      // Or Java 24 and later warn when java -jar loads the channel's library.
      own.getMainAttributes().putIfAbsent(NATIVE_ACCESS, "ALL-UNNAMED");
    }
    return own.equals(before)
        ? Map.of()
        : Map.of(
            JarFile.MANIFEST_NAME, JarSignature.bytesOf(own.getMainAttributes(), own.getEntries()));
  }

  /** Keeps what {@code Package} says of classes that come into an archive from a provided JAR. */
  private static void addPackageSections(Manifest own, Manifest host, Set<String> newFiles) {
    newFiles.stream()
        .map(file -> file.substring(0, file.lastIndexOf('/') + 1))
        .filter(host.getEntries()::containsKey)
        .forEach(folder -> own.getEntries().putIfAbsent(folder, host.getAttributes(folder)));
  }
}
