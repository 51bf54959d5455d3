package com.example.mounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Changes files in each way, and neither syncs nor closes them. */
final class Unsynced {
  private static final List<Object> OPEN = new ArrayList<>();

  private Unsynced() {}

  static String change(Path folder) throws IOException {
    Random random = new Random(1);
    // Some of these end on the first byte of a page, or of one of Gramine's nodes.
    int[][] countsAndLengths = {
      {1, 1}, {1000, 11}, {1, 3073}, {1, 4097}, {70, 8192}, {2, 2_500_000}
    };
    for (int[] writes : countsAndLengths) {
      FileOutputStream out = kept(new FileOutputStream(folder + "/by " + writes[1], true));
      for (int i = 0; i < writes[0]; i++) {
        out.write(bytes(random, writes[1]));
      }
    }
    for (String name : List.of("patched", "gathered", "cut", "grown", "emptied")) {
      Files.write(folder.resolve(name), bytes(random, 20_000));
    }
    RandomAccessFile patched = kept(new RandomAccessFile(folder + "/patched", "rw"));
    patched.seek(5000);
    patched.write(bytes(random, 9000));
    kept(FileChannel.open(folder.resolve("gathered"), WRITE))
        .write(
            new ByteBuffer[] {
              ByteBuffer.wrap(bytes(random, 10)), ByteBuffer.wrap(bytes(random, 5000))
            });
    kept(new RandomAccessFile(folder + "/cut", "rw")).setLength(7000);
    kept(new RandomAccessFile(folder + "/grown", "rw")).setLength(70_000);
    OPEN.add(new FileOutputStream(folder + "/emptied"));
    map(folder.resolve("forced"), "text").force();
    return "changed";
  }

  /** Writes until that fails, and says how far it got. */
  static String fill(Path file) throws IOException {
    FileOutputStream out = kept(new FileOutputStream(file.toFile()));
    for (int written = 0; ; written += 5000) {
      try {
        out.write(new byte[5000]);
      } catch (IOException e) {
        return written + " " + e.getMessage();
      }
    }
  }

  static int patch(Path file, String start) throws IOException {
    return kept(FileChannel.open(file, WRITE)).write(UTF_8.encode(start));
  }

  static MappedByteBuffer map(Path file, String text) throws IOException {
    MappedByteBuffer mapped;
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      mapped = kept(channel.map(FileChannel.MapMode.READ_WRITE, 0, text.length()));
    }
    mapped.put(text.getBytes(UTF_8));
    return mapped;
  }

  static String sums(Path folder) throws IOException {
    StringBuilder sums = new StringBuilder();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        sums.append(file.getFileName()).append('=').append(Files.size(file));
        CRC32 sum = new CRC32();
        sum.update(Files.readAllBytes(file));
        sums.append('/').append(sum.getValue()).append(' ');
      }
    }
    return sums.toString();
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static <T> T kept(T open) {
    OPEN.add(open);
    return open;
  }
}
