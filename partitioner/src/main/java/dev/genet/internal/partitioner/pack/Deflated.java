package dev.genet.internal.partitioner.pack;

import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * A file as a JAR holds it, with all that its headers and its signature say of it.
 *
 * @param size before compression
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Deflated(byte[] bytes, int size, int checksum, byte[] sha256) {
  static final Format<Deflated> FORMAT =
      new Format<>() {
        @Override
        public void write(Deflated file, DataOutputStream out) throws IOException {
          Format.writeBytes(file.bytes(), out);
          out.writeInt(file.size());
          out.writeInt(file.checksum());
          Format.writeBytes(file.sha256(), out);
        }

        @Override
        public Deflated read(DataInputStream in) throws IOException {
          return new Deflated(
              Format.readBytes(in), in.readInt(), in.readInt(), Format.readBytes(in));
        }
      };

  /** On all cores. */
  static SortedMap<String, Deflated> allOf(Map<String, byte[]> files) {
    return new TreeMap<>(
        files.entrySet().parallelStream()
            .collect(Collectors.toConcurrentMap(Map.Entry::getKey, file -> of(file.getValue()))));
  }

  static Deflated of(byte[] file) {
    return of(file, Deflater.DEFAULT_COMPRESSION);
  }

  static Deflated of(byte[] file, int level) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(level, true);
    try {
      deflater.setInput(file);
      deflater.finish();
      byte[] piece = new byte[1 << 12];
      while (!deflater.finished()) {
        bytes.write(piece, 0, deflater.deflate(piece));
      }
    } finally {
      deflater.end();
    }
    CRC32 checksum = new CRC32();
    checksum.update(file);
    return new Deflated(
        bytes.toByteArray(), file.length, (int) checksum.getValue(), Sha256.begin().digest(file));
  }
}
