package dev.genet.internal.partitioner.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.Diagnostics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/**
 * Writes the application's archive with the additions in it. A class takes the place of every class
 * of its name, so that no order of the class path can bring the original back. All else joins the
 * archive's own classes.
 */
final class Merge {
  private static final Pattern RELEASE = Pattern.compile("^META-INF/versions/\\d+/");

  /** Where a class file has the low byte of it. */
  private static final int MAJOR_VERSION = 7;

  private static final Pattern SIGNATURE =
      Pattern.compile("(?i)META-INF/([^/]*\\.(SF|RSA|DSA|EC)|SIG-[^/]*)");

  private final ApplicationArchive archive;
  private final SortedMap<String, byte[]> additions;
  private final Diagnostics diagnostics;
  private final Set<String> placed = new HashSet<>();

  private Merge(
      ApplicationArchive archive, SortedMap<String, byte[]> additions, Diagnostics diagnostics) {
    this.archive = archive;
    this.additions = additions;
    this.diagnostics = diagnostics;
  }

  static void write(
      ApplicationArchive archive,
      SortedMap<String, byte[]> additions,
      OutputStream out,
      Diagnostics diagnostics)
      throws IOException {
    new Merge(archive, additions, diagnostics).write(out);
  }

  private void write(OutputStream out) throws IOException {
    Zip zip = archive.zip;
    SortedMap<String, byte[]> changes = changedClasses(zip, archive.layout.classes());
    for (Map.Entry<String, Zip> library : archive.libraries.entrySet()) {
      SortedMap<String, byte[]> inLibrary = changedClasses(library.getValue(), "");
      if (!inLibrary.isEmpty()) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copy(library.getValue(), inLibrary, bytes);
        changes.put(library.getKey(), bytes.toByteArray());
      }
    }
    SortedMap<String, byte[]> unplaced = new TreeMap<>(additions);
    unplaced.keySet().removeAll(placed);
    byte[] hostManifest = Objects.requireNonNull(unplaced.remove(JarFile.MANIFEST_NAME));
    unplaced.forEach(
        (file, bytes) -> {
          String name = archive.layout.classes() + file;
          boolean joins = file.startsWith("META-INF/services/") && zip.has(name);
          changes.put(name, joins ? joinLines(zip.read(name), bytes) : bytes);
        });
    changes.putAll(ArchiveManifest.merged(zip, hostManifest, unplaced.keySet()));
    for (ArchiveFormat format : ArchiveFormat.installed()) {
      changes.putAll(
          format.indexes(
              file -> Optional.of(file).filter(zip::has).map(zip::read), changes.keySet()));
    }
    copy(zip, changes, out);
  }

  private SortedMap<String, byte[]> changedClasses(Zip zip, String prefix) {
    SortedMap<String, byte[]> changes = new TreeMap<>();
    for (String name : zip.files()) {
      if (name.startsWith(prefix) && name.endsWith(".class")) {
        String file = name.substring(prefix.length());
        byte[] replacement = additions.get(RELEASE.matcher(file).replaceFirst(""));
        if (replacement != null) {
          placed.add(file);
          byte[] original = zip.read(name);
          byte[] fitted = noNewerThan(original, replacement);
          if (!Arrays.equals(fitted, original)) {
            changes.put(name, fitted);
          }
        }
      }
    }
    return changes;
  }

  /**
   * A proxy is made from a class's newest release, and an older Java must load it in place of its
   * own.
   */
  private static byte[] noNewerThan(byte[] original, byte[] replacement) {
    byte[] fitted = replacement.clone();
    if (original.length > MAJOR_VERSION && original[MAJOR_VERSION] >= Opcodes.V1_8) {
      fitted[MAJOR_VERSION] = (byte) Math.min(original[MAJOR_VERSION], fitted[MAJOR_VERSION]);
    }
    return fitted;
  }

  private void copy(Zip zip, SortedMap<String, byte[]> changes, OutputStream out)
      throws IOException {
    out.write(zip.preamble());
    SortedMap<String, byte[]> left = new TreeMap<>(changes);
    try (ZipWriter writer = new ZipWriter(out)) {
      for (String name : zip.names()) {
        if (SIGNATURE.matcher(name).matches()) {
          diagnostics.warn(
              zip.label,
              "was signed, and its copy is not, because its classes change. Sign the copy if"
                  + " something checks the signature. [GEN313]");
        } else {
          byte[] changed = left.remove(name);
          writer.addLike(zip.entry(name), changed != null ? changed : zip.read(name));
        }
      }
      for (Map.Entry<String, byte[]> added : left.entrySet()) {
        writer.addWithFolders(added.getKey(), added.getValue());
      }
    }
  }

  private static byte[] joinLines(byte[] first, byte[] second) {
    return (new String(first, UTF_8) + "\n" + new String(second, UTF_8)).getBytes(UTF_8);
  }
}
