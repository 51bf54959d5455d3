package dev.genet.internal.partitioner.pack;

import com.google.common.collect.Maps;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.partitioner.sign.JarSignature;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The contents of a JAR that is the same, byte for byte, whenever and wherever it is written. */
final class Archive {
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
    JarWriter.write(
        jar,
        List.of(Map.of(JarFile.MANIFEST_NAME, Deflated.of(manifest())), Deflated.allOf(files)));
  }

  byte[] manifest() {
    return JarSignature.bytesOf(manifest.getMainAttributes(), manifest.getEntries());
  }

  /** With the library's entries, but for those that a file here replaces. */
  void writeSigned(Path jar, PackedLibrary library, SigningKey key) throws IOException {
    SortedMap<String, Deflated> entries = new TreeMap<>(library.entries);
    entries.putAll(Deflated.allOf(files));
    Map<String, Deflated> signature = new LinkedHashMap<>();
    JarSignature.sign(manifest, Maps.transformValues(entries, Deflated::sha256), key)
        .forEach((name, bytes) -> signature.put(name, Deflated.of(bytes)));
    JarWriter.write(jar, List.of(signature, entries));
  }
}
