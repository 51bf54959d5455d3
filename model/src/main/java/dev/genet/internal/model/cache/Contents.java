package dev.genet.internal.model.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Digests files, and remembers the digest under their inodes and change times. The kernel sets a
 * change time at each write, and no call sets it back, as one does a modification time.
 */
final class Contents {
  /** A file this young could be written again within the same tick of its file system's clock. */
  private static final Duration TICK = Duration.ofSeconds(2);

  private final @Nullable Store store;
  private final Clock clock;

  Contents(@Nullable Store store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  String digestOf(List<Path> paths, Predicate<Path> leftOut) {
    try {
      Instant settled = clock.instant().minus(TICK);
      SortedMap<String, Path> files = new TreeMap<>();
      for (int i = 0; i < paths.size(); i++) {
        list(i + "/", paths.get(i), leftOut, files);
      }
      Key inodes = inodesOf(files, settled);
      byte[] known = store == null || inodes == null ? null : store.read(inodes);
      if (known != null) {
        return new String(known, UTF_8);
      }
      String digest = read(files);
      if (store != null && inodes != null && inodes.equals(inodesOf(files, settled))) {
        store.write(inodes, digest.getBytes(UTF_8));
      }
      return digest;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void list(
      String prefix, Path root, Predicate<Path> leftOut, Map<String, Path> files)
      throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes kind) {
            return !folder.equals(root) && leftOut.test(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes kind) {
            // A JDK may have files that only root reads, such as its management passwords.
            if (kind.isRegularFile() && Files.isReadable(file)) {
              files.put(prefix + root.relativize(file), file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException
                || e instanceof FileSystemLoopException
                || !Files.isReadable(file)) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
  }

  /** Null if a file is too young to be known by its times. */
  private static @Nullable Key inodesOf(SortedMap<String, Path> files, Instant settled)
      throws IOException {
    List<String> inodes = new ArrayList<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      Map<String, Object> inode =
          new TreeMap<>(
              Files.readAttributes(file.getValue(), "unix:dev,ino,size,ctime,lastModifiedTime"));
      if (((FileTime) Objects.requireNonNull(inode.get("ctime"))).toInstant().isAfter(settled)) {
        return null;
      }
      inode.replaceAll((name, value) -> value instanceof FileTime time ? nanos(time) : value);
      inodes.addAll(
          List.of(file.getKey(), file.getValue().toAbsolutePath().toString(), inode.toString()));
    }
    return Key.of("digest").with(inodes);
  }

  private static long nanos(FileTime time) {
    return time.to(TimeUnit.NANOSECONDS);
  }

  private static String read(SortedMap<String, Path> files) throws IOException {
    SortedMap<String, byte[]> digests = new TreeMap<>();
    MessageDigest digest = Key.sha256();
    byte[] buffer = new byte[1 << 14];
    for (Map.Entry<String, Path> file : files.entrySet()) {
      try (InputStream in = Files.newInputStream(file.getValue())) {
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          digest.update(buffer, 0, count);
        }
      }
      digests.put(file.getKey(), digest.digest());
    }
    return Key.of("contents").with(digests).digest();
  }
}
