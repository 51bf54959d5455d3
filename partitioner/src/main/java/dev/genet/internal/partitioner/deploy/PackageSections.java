package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.partitioner.sign.JarSignature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Keeps what {@code Package} says of classes that come into an archive from a provided JAR. */
final class PackageSections {
  private PackageSections() {}

  /** The archive's manifest by its name, if host.jar's has a section for any of the new files. */
  static Map<String, byte[]> merged(Zip archive, byte[] hostManifest, Set<String> newFiles)
      throws IOException {
    if (!archive.has(JarFile.MANIFEST_NAME)) {
      return Map.of();
    }
    Manifest host = new Manifest(new ByteArrayInputStream(hostManifest));
    Manifest own = new Manifest(new ByteArrayInputStream(archive.read(JarFile.MANIFEST_NAME)));
    // Without it, no main attribute would be written.
    own.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
    int before = own.getEntries().size();
    newFiles.stream()
        .map(file -> file.substring(0, file.lastIndexOf('/') + 1))
        .filter(host.getEntries()::containsKey)
        .forEach(folder -> own.getEntries().putIfAbsent(folder, host.getAttributes(folder)));
    return own.getEntries().size() == before
        ? Map.of()
        : Map.of(
            JarFile.MANIFEST_NAME, JarSignature.bytesOf(own.getMainAttributes(), own.getEntries()));
  }
}
