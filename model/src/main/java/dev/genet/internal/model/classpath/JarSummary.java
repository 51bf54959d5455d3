package dev.genet.internal.model.classpath;

import dev.genet.internal.model.cache.Format;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;

/**
 * What a JVM of the enclave's version sees in a JAR. Listing a large multi-release one, or parsing
 * the manifest of a signed one, takes longer than reading all of it that a build needs.
 *
 * @param versioned the entry that holds a file, where that has another name
 * @param manifest its main section, and those of packages
 */
record JarSummary(SortedSet<String> files, Map<String, String> versioned, Manifest manifest) {
  static final Format<JarSummary> FORMAT =
      new Format<>() {
        @Override
        public void write(JarSummary summary, DataOutputStream out) throws IOException {
          Format.writeStrings(summary.files, out);
          Format.writeStrings(summary.versioned.keySet(), out);
          Format.writeStrings(summary.versioned.values(), out);
          writeAttributes(summary.manifest.getMainAttributes(), out);
          Format.writeStrings(summary.manifest.getEntries().keySet(), out);
          for (Attributes section : summary.manifest.getEntries().values()) {
            writeAttributes(section, out);
          }
        }

        @Override
        public JarSummary read(DataInputStream in) throws IOException {
          SortedSet<String> files = new TreeSet<>(Format.readStrings(in));
          Map<String, String> versioned = new HashMap<>();
          readPairs(in, versioned::put);
          Manifest manifest = new Manifest();
          readPairs(in, manifest.getMainAttributes()::putValue);
          for (String name : Format.readStrings(in)) {
            Attributes section = new Attributes();
            readPairs(in, section::putValue);
            manifest.getEntries().put(name, section);
          }
          return new JarSummary(files, versioned, manifest);
        }
      };

  static JarSummary of(Path path, JdkTarget target) throws IOException {
    Runtime.Version release = Runtime.Version.parse(String.valueOf(target.release()));
    try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, release)) {
      Manifest manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new);
      manifest.getEntries().keySet().removeIf(name -> !name.endsWith("/"));
      SortedSet<String> files = new TreeSet<>();
      Map<String, String> versioned = new HashMap<>();
      for (JarEntry entry : jar.versionedStream().filter(each -> !each.isDirectory()).toList()) {
        files.add(entry.getName());
        if (!entry.getRealName().equals(entry.getName())) {
          versioned.put(entry.getName(), entry.getRealName());
        }
      }
      return new JarSummary(files, versioned, manifest);
    }
  }

  private static void writeAttributes(Attributes section, DataOutputStream out) throws IOException {
    Format.writeStrings(section.keySet().stream().map(Object::toString).toList(), out);
    Format.writeStrings(section.values().stream().map(Object::toString).toList(), out);
  }

  private static void readPairs(DataInputStream in, BiConsumer<String, String> to)
      throws IOException {
    List<String> keys = Format.readStrings(in);
    Iterator<String> values = Format.readStrings(in).iterator();
    keys.forEach(key -> to.accept(key, values.next()));
  }
}
