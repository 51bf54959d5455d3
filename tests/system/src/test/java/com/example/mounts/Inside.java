package com.example.mounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.Sealing;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The entry class. */
final class Inside {
  private static final int RECORD = 3001;
  private static final byte[] PURPOSE = {1};
  private static final List<Object> UNCLOSED = new ArrayList<>();

  private Inside() {}

  static String run(String[] words) throws IOException, InterruptedException {
    Path path = Path.of(words.length > 1 ? words[1] : "");
    return String.valueOf(
        switch (words[0]) {
          case "write" ->
              Files.writeString(
                  path, words[2].repeat(words.length > 3 ? Integer.parseInt(words[3]) : 1));
          case "read" -> read(path.toFile());
          case "size" -> Files.size(path);
          case "list" -> list(path);
          case "move" -> Files.move(path, Path.of(words[2]));
          case "replace" -> Files.move(path, Path.of(words[2]), StandardCopyOption.ATOMIC_MOVE);
          case "folder" -> Files.createDirectory(path);
          case "look" -> look(path);
          case "real" -> path.toRealPath().getFileName();
          case "change" -> Unsynced.change(path);
          case "map" -> Unsynced.map(path, words[2]).position();
          case "patch" -> Unsynced.patch(path, words[2]);
          case "fill" -> Unsynced.fill(path);
          case "sums" -> Unsynced.sums(path);
          case "hold" -> hold(path.toFile(), words[2]);
          case "exercise" -> new Exercise(path, Long.parseLong(words[2])).run();
          case "temporary" -> hold(File.createTempFile("held", null), words[1]);
          case "check" -> checkLog(path);
          case "load" -> load(path);
          case "pid" -> ProcessHandle.current().pid();
          case "listen" -> new ServerSocket(0);
          case "start" -> new ProcessBuilder("/bin/true").start().waitFor();
          default -> throw new IllegalArgumentException(words[0]);
        });
  }

  static byte[] seal(String text) {
    return Sealing.seal(text.getBytes(UTF_8), PURPOSE);
  }

  static String unseal(byte[] sealed) {
    return new String(Sealing.unseal(sealed, PURPOSE), UTF_8);
  }

  /** Appends a record, rewrites the count at the start, syncs, and returns the count. */
  static long logOne(String file) throws IOException {
    try (RandomAccessFile log = new RandomAccessFile(file, "rw")) {
      long count = log.length() == 0 ? 0 : log.readLong();
      log.seek(Long.BYTES + count * RECORD);
      log.write(recordOf(count));
      log.seek(0);
      log.writeLong(count + 1);
      log.getFD().sync();
      return count + 1;
    }
  }

  private static long checkLog(Path file) throws IOException {
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
      long count = log.readLong();
      byte[] found = new byte[RECORD];
      for (long i = 0; i < count; i++) {
        log.readFully(found);
        if (!Arrays.equals(found, recordOf(i))) {
          throw new IOException("Record " + i + " is wrong");
        }
      }
      return count;
    }
  }

  private static byte[] recordOf(long number) {
    byte[] bytes = new byte[RECORD];
    Arrays.fill(bytes, (byte) number);
    return bytes;
  }

  private static String read(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.length() > 100 ? text.length() + " characters" : text;
    }
  }

  private static List<String> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** What java.io and java.nio say of a path, without reading it. */
  private static String look(Path path) throws IOException {
    File file = path.toFile();
    if (file.isDirectory() && Files.isDirectory(path)) {
      return Arrays.stream(file.list()).sorted().toList() + " " + list(path);
    }
    return file.exists() || Files.exists(path)
        ? file.length() + " " + Files.size(path) + " " + (file.isFile() && Files.isReadable(path))
        : "absent " + Files.notExists(path);
  }

  /** Writes and does not close. */
  private static String hold(File file, String text) throws IOException {
    FileOutputStream out = new FileOutputStream(file);
    UNCLOSED.add(out);
    out.write(text.getBytes(UTF_8));
    out.getFD().sync();
    out.write('.');
    return read(file);
  }

  /** As JARs do that unpack their own library. */
  private static String load(Path library) throws IOException {
    Path copy = Files.createTempDirectory("native").resolve("libprobe.so");
    System.load(Files.copy(library, copy).toString());
    Files.delete(copy);
    return probe();
  }

  private static native String probe();
}
