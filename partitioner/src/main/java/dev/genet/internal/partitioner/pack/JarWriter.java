package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes the bytes that {@code ZipOutputStream} would, from entries that are compressed already,
 * which that class cannot take.
 */
final class JarWriter {
  private static final int LOCAL_HEADER = 0x04034b50;
  private static final int DATA_DESCRIPTOR = 0x08074b50;
  private static final int CENTRAL_HEADER = 0x02014b50;
  private static final int END = 0x06054b50;
  private static final int ZIP64_END = 0x06064b50;
  private static final int ZIP64_LOCATOR = 0x07064b50;

  private static final short VERSION = 20;
  private static final short ZIP64_VERSION = 45;
  private static final short SIZES_FOLLOW_AND_UTF_8 = 0x808;
  private static final short DEFLATED = 8;
  private static final int FIRST_OF_JANUARY_2000 = 20 << 25 | 1 << 21 | 1 << 16;
  private static final int MOST_IN_16_BITS = 0xffff;
  private static final long MOST_IN_32_BITS = 0xffffffffL;

  private final OutputStream out;
  private final ByteArrayOutputStream directory = new ByteArrayOutputStream();
  private final ByteBuffer header = ByteBuffer.allocate(1 << 17).order(ByteOrder.LITTLE_ENDIAN);
  private long position;
  private long count;

  private JarWriter(OutputStream out) {
    this.out = out;
  }

  static void write(Path jar, List<Map<String, Deflated>> parts) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16)) {
      write(out, parts);
    }
  }

  static void write(OutputStream out, List<Map<String, Deflated>> parts) throws IOException {
    JarWriter writer = new JarWriter(out);
    for (Map<String, Deflated> part : parts) {
      for (Map.Entry<String, Deflated> entry : part.entrySet()) {
        writer.add(entry.getKey().getBytes(UTF_8), entry.getValue());
      }
    }
    writer.finish();
  }

  private void add(byte[] name, Deflated file) throws IOException {
    if (name.length > MOST_IN_16_BITS || position >= MOST_IN_32_BITS) {
      throw new IOException("a name has over 64 KB, or the JAR over 4 GB");
    }
    header.putInt(CENTRAL_HEADER).putShort(VERSION);
    putMethod();
    putSizes(file);
    // No extra field, comment, disk number or attributes.
    header.putShort((short) name.length).put(new byte[12]).putInt((int) position).put(name);
    flushTo(directory);

    header.putInt(LOCAL_HEADER);
    putMethod();
    header.put(new byte[12]).putShort((short) name.length).putShort((short) 0).put(name);
    position += flushTo(out) + (long) file.bytes().length;
    out.write(file.bytes());
    header.putInt(DATA_DESCRIPTOR);
    putSizes(file);
    position += flushTo(out);
    count++;
  }

  private void putMethod() {
    header
        .putShort(VERSION)
        .putShort(SIZES_FOLLOW_AND_UTF_8)
        .putShort(DEFLATED)
        .putInt(FIRST_OF_JANUARY_2000);
  }

  private void putSizes(Deflated file) {
    header.putInt(file.checksum()).putInt(file.bytes().length).putInt(file.size());
  }

  private void finish() throws IOException {
    directory.writeTo(out);
    if (count >= MOST_IN_16_BITS || position >= MOST_IN_32_BITS) {
      header
          .putInt(ZIP64_END)
          .putLong(44)
          .putShort(ZIP64_VERSION)
          .putShort(ZIP64_VERSION)
          .putLong(0);
      header.putLong(count).putLong(count).putLong(directory.size()).putLong(position);
      header.putInt(ZIP64_LOCATOR).putInt(0).putLong(position + directory.size()).putInt(1);
    }
    short entries = (short) Math.min(count, MOST_IN_16_BITS);
    header.putInt(END).putInt(0).putShort(entries).putShort(entries).putInt(directory.size());
    header.putInt((int) Math.min(position, MOST_IN_32_BITS)).putShort((short) 0);
    flushTo(out);
  }

  private int flushTo(OutputStream target) throws IOException {
    int length = header.position();
    target.write(header.array(), 0, length);
    header.clear();
    return length;
  }
}
