package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.model.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** An archive that is being read. Damage to it is the user's to mend, and is reported so. */
final class Zip implements Closeable {
  private static final int FIRST_ENTRY = 0x504b0304;

  final Path path;

  /** Its name in messages. */
  final String label;

  private final ZipFile zip;
  private final List<String> names;

  Zip(Path path) {
    this(path, path.toString());
  }

  Zip(Path path, String label) {
    this.path = path;
    this.label = label;
    if (!Files.isRegularFile(path)) {
      throw new BadInputException(
          label, "is not a file. Name the application's JAR or WAR. [GEN401]");
    }
    try {
      zip = new ZipFile(path.toFile());
      names = zip.stream().map(ZipEntry::getName).distinct().toList();
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(e.toString());
    }
  }

  /** Of files and folders, in the archive's order. */
  List<String> names() {
    return names;
  }

  List<String> files() {
    return names.stream().filter(name -> !name.endsWith("/")).toList();
  }

  boolean has(String name) {
    return zip.getEntry(name) != null;
  }

  ZipEntry entry(String name) {
    return zip.getEntry(name);
  }

  byte[] read(String name) {
    try (InputStream in = zip.getInputStream(entry(name))) {
      byte[] bytes = in.readAllBytes();
      if (checksumOf(bytes) != entry(name).getCrc()) {
        throw damaged(name + " has a wrong checksum");
      }
      return bytes;
    } catch (IOException e) {
      throw damaged(name + ": " + e);
    }
  }

  /** What precedes the first entry, such as the script that makes a JAR executable. */
  byte[] preamble() throws IOException {
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
      int lastFour = 0;
      for (int next = in.read(); next >= 0; next = in.read()) {
        seen.write(next);
        lastFour = lastFour << 8 | next;
        if (lastFour == FIRST_ENTRY) {
          return Arrays.copyOf(seen.toByteArray(), seen.size() - Integer.BYTES);
        }
      }
    }
    return new byte[0];
  }

  static long checksumOf(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }

  BadInputException damaged(String detail) {
    return new BadInputException(
        label,
        "is damaged, or not an archive (" + detail + "). Download or build it again. [GEN402]");
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
