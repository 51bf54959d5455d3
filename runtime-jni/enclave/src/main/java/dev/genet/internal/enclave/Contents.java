package dev.genet.internal.enclave;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The files of enclave.jar. Its signature is not checked again: the launcher has checked every
 * byte.
 */
final class Contents {
  static final File FILE =
      new File(new File(System.getProperty("java.home")).getParent(), "enclave.jar");

  static final PackedJar ENCLAVE = new PackedJar(FILE);
  static final ZipFile JAR = ENCLAVE.zip;

  private Contents() {}

  /** For a file that exists. */
  static byte[] read(String path) {
    ZipEntry entry = JAR.getEntry(path);
    try (DataInputStream in = new DataInputStream(JAR.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
