package dev.genet.internal.partitioner.pack;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.partitioner.sign.JarSignature;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** The contents of a JAR that is the same, byte for byte, whenever and wherever it is written. */
final class Archive {
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final List<Attributes.Name> PACKAGE_ATTRIBUTES =
      List.of(
          Attributes.Name.SPECIFICATION_TITLE,
          Attributes.Name.SPECIFICATION_VERSION,
          Attributes.Name.SPECIFICATION_VENDOR,
          Attributes.Name.IMPLEMENTATION_TITLE,
          Attributes.Name.IMPLEMENTATION_VERSION,
          Attributes.Name.IMPLEMENTATION_VENDOR);

  final SortedMap<String, byte[]> files = new TreeMap<>();
  private final Manifest manifest = new Manifest();

  Archive() {
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
  }

  /** Adds a class, and what {@code Package} would have said of it in its own JAR. */
  void addClass(String name, byte[] bytes, Container origin) {
    files.put(name + ".class", bytes);
    String folder = name.substring(0, name.lastIndexOf('/') + 1);
    for (Attributes.Name attribute :
        folder.isEmpty() ? List.<Attributes.Name>of() : PACKAGE_ATTRIBUTES) {
      String value = packageAttribute(origin, folder, attribute);
      if (value != null) {
        manifest
            .getEntries()
            .computeIfAbsent(folder, key -> new Attributes())
            .putIfAbsent(attribute, value);
      }
    }
  }

  /** Whoever scans a package asks for its folder, which a JAR has only as an entry of its own. */
  void addFoldersOf(String name) {
    for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
      files.put(name.substring(0, end + 1), new byte[0]);
    }
  }

  /** Adds Genet's runtime, but for the packages that are left out. */
  void addRuntime(Container runtime, String... leftOut) {
    runtime.files().stream()
        .filter(
            file ->
                file.startsWith("dev/genet/") && Arrays.stream(leftOut).noneMatch(file::startsWith))
        .forEach(file -> files.put(file, runtime.read(file)));
  }

  static @Nullable String packageAttribute(
      Container origin, String folder, Attributes.Name attribute) {
    Attributes section = origin.manifest().getAttributes(folder);
    String value = section == null ? null : section.getValue(attribute);
    return value != null ? value : origin.manifest().getMainAttributes().getValue(attribute);
  }

  void write(Path jar) throws IOException {
    write(jar, Map.of(JarFile.MANIFEST_NAME, manifest()));
  }

  byte[] manifest() {
    return JarSignature.bytesOf(manifest.getMainAttributes(), manifest.getEntries());
  }

  void writeSigned(Path jar, SigningKey key) throws IOException {
    write(jar, JarSignature.sign(manifest, files, key));
  }

  private void write(Path jar, Map<String, byte[]> first) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map<String, byte[]> part : List.of(first, files)) {
        for (Map.Entry<String, byte[]> file : part.entrySet()) {
          ZipEntry entry = new ZipEntry(file.getKey());
          entry.setTimeLocal(TIME);
          out.putNextEntry(entry);
          out.write(file.getValue());
        }
      }
    }
  }
}
