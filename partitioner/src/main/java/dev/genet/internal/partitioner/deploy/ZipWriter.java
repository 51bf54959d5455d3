package dev.genet.internal.partitioner.deploy;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes an archive that is the same, byte for byte, whenever and wherever it is written. */
final class ZipWriter implements Closeable {
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final ZipOutputStream out;
  private final Set<String> written = new HashSet<>();

  ZipWriter(OutputStream out) {
    this.out = new ZipOutputStream(out);
  }

  /**
   * Keeps all that is said of an entry. Some launchers read only nested JARs that are stored, and a
   * web server tells browsers the times.
   */
  void addLike(ZipEntry original, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(original);
    entry.setSize(bytes.length);
    entry.setCompressedSize(entry.getMethod() == ZipEntry.STORED ? bytes.length : -1);
    entry.setCrc(Zip.checksumOf(bytes));
    out.putNextEntry(entry);
    out.write(bytes);
    written.add(entry.getName());
  }

  private void add(String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(TIME);
    boolean packed = name.endsWith(".zip") || name.endsWith(".jar");
    entry.setMethod(packed ? ZipEntry.STORED : ZipEntry.DEFLATED);
    addLike(entry, bytes);
  }

  /** Those that scan a package find it by its folder's entry. */
  void addWithFolders(String name, byte[] bytes) throws IOException {
    for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      String folder = name.substring(0, slash + 1);
      if (!written.contains(folder)) {
        add(folder, new byte[0]);
      }
    }
    add(name, bytes);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
