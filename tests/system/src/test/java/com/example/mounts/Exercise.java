package com.example.mounts;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Seeded uses of java.io and java.nio in one folder. The result sums up all that they saw. */
final class Exercise {
  private static final int STEPS = 300;
  private static final int[] SCALES = {10, 4096, 9000, 600_000, 6_000_000};

  private final Path folder;
  private final Random random;
  private final CRC32 seen = new CRC32();
  private final List<RandomAccessFile> open = new ArrayList<>();

  Exercise(Path folder, long seed) throws IOException {
    this.folder = Files.createDirectories(folder.resolve("seed " + seed));
    random = new Random(seed);
  }

  String run() throws IOException {
    StringBuilder sums = new StringBuilder();
    for (int step = 1; step <= STEPS; step++) {
      step(anyFile());
      sums.append(step % 50 == 0 ? Long.toHexString(seen.getValue()) + " " : "");
    }
    for (RandomAccessFile file : open) {
      file.close();
    }
    map(folder.resolve("mapped"));
    zip(folder.resolve("archive.zip"));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        seen.update(Files.readAllBytes(file));
        sums.append(file.getFileName()).append('=').append(file.toFile().length()).append(' ');
      }
    }
    return sums + Long.toHexString(seen.getValue());
  }

  private void step(Path file) throws IOException {
    if (open.size() < 3) {
      open.add(new RandomAccessFile(file.toFile(), "rw"));
    }
    RandomAccessFile held = open.get(random.nextInt(open.size()));
    switch (random.nextInt(13)) {
      case 0 -> Files.write(file, bytes());
      case 1 -> {
        try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
          out.write(bytes());
        }
      }
      case 2 -> held.getChannel().write(ByteBuffer.wrap(bytes()), amount());
      case 3 -> {
        held.seek(amount());
        held.getChannel()
            .write(new ByteBuffer[] {ByteBuffer.wrap(bytes()), ByteBuffer.wrap(bytes())});
      }
      case 4 -> held.setLength(amount());
      case 5 -> {
        ByteBuffer[] parts = {ByteBuffer.allocate(amount()), ByteBuffer.allocateDirect(5000)};
        note(held.getChannel().position(amount()).read(parts));
        seen.update(parts[0].flip());
        seen.update(parts[1].flip());
      }
      case 6 -> held.getFD().sync();
      case 7 -> {
        note(held.length());
        open.remove(held);
        held.close();
      }
      default -> stepOnExisting(file);
    }
  }

  private void stepOnExisting(Path file) throws IOException {
    Path other = anyFile();
    if (!Files.exists(file) || other.equals(file)) {
      return;
    }
    note(Files.size(file));
    switch (random.nextInt(5)) {
      case 0 -> Files.copy(file, other, StandardCopyOption.REPLACE_EXISTING);
      case 1 -> Files.move(file, other, StandardCopyOption.ATOMIC_MOVE);
      case 2 -> Files.delete(file);
      case 3 -> {
        try (FileChannel from = FileChannel.open(file);
            FileChannel to = FileChannel.open(other, CREATE, WRITE)) {
          for (long at = 0; at < from.size(); ) {
            at += from.transferTo(at, Long.MAX_VALUE, to);
          }
        }
      }
      default -> {
        try (FileInputStream in = new FileInputStream(file.toFile())) {
          note(in.skip(random.nextInt(5000)));
          note(in.available());
          seen.update(in.readAllBytes());
        }
      }
    }
  }

  private void map(Path file) throws IOException {
    Files.write(file, bytes());
    MappedByteBuffer mapped;
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      mapped = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 20_000);
    }
    seen.update(mapped.duplicate());
    mapped.putLong(random.nextInt(19_000), random.nextLong());
    mapped.force();
  }

  private void zip(Path file) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.putNextEntry(new ZipEntry("entry"));
      out.write(bytes());
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      seen.update(zip.getInputStream(zip.getEntry("entry")).readAllBytes());
    }
    Files.delete(file);
  }

  private Path anyFile() {
    return folder.resolve("file " + random.nextInt(4));
  }

  private int amount() {
    int scale = SCALES[Math.min(random.nextInt(SCALES.length + 1), random.nextInt(SCALES.length))];
    return random.nextInt(4) == 0 ? scale : random.nextInt(scale);
  }

  private byte[] bytes() {
    byte[] bytes = new byte[amount()];
    random.nextBytes(bytes);
    return bytes;
  }

  private void note(long number) {
    seen.update(ByteBuffer.allocate(Long.BYTES).putLong(number).flip());
  }
}
