package dev.genet.internal.model.cache;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The inodes of a file, or of a folder and all below it, at one moment. They tell of any later
 * write: the kernel then sets the change time, and no call sets that back.
 *
 * @param inodes by their paths from the root; empty if that does not exist
 */
record Snapshot(Path root, SortedMap<String, Inode> inodes) {
  enum Kind {
    FILE,
    FOLDER,
    OTHER
  }

  record Inode(Kind kind, String identity, Instant changed) {}

  /** Follows links. */
  static Snapshot of(Path root) throws IOException {
    SortedMap<String, Inode> inodes = new TreeMap<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes seen)
              throws IOException {
            return add(folder, new Inode(Kind.FOLDER, "", changeTimeOf(folder)));
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes seen) throws IOException {
            if (seen.isSymbolicLink()) {
              // It leads nowhere, as some in a distribution's JDK do.
              return FileVisitResult.CONTINUE;
            }
            Kind kind = seen.isRegularFile() && Files.isReadable(file) ? Kind.FILE : Kind.OTHER;
            String identity =
                seen.fileKey() + " " + seen.size() + " " + seen.lastModifiedTime().toMillis();
            return add(file, new Inode(kind, identity, changeTimeOf(file)));
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof AccessDeniedException || e instanceof FileSystemLoopException) {
              return add(file, new Inode(Kind.OTHER, "", Instant.EPOCH));
            }
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }

          private FileVisitResult add(Path path, Inode inode) {
            inodes.put(root.relativize(path).toString(), inode);
            return FileVisitResult.CONTINUE;
          }
        });
    return new Snapshot(root, inodes);
  }

  /** After the one moment, and not after the other. */
  boolean changedBetween(Instant start, Instant end) {
    return inodes.values().stream()
        .anyMatch(inode -> inode.changed().isAfter(start) && !inode.changed().isAfter(end));
  }

  boolean isCurrent() throws IOException {
    return key().equals(of(root).key());
  }

  Key key() {
    List<String> parts = new ArrayList<>(List.of(root.toAbsolutePath().toString()));
    inodes.forEach(
        (name, inode) ->
            parts.addAll(
                List.of(
                    name,
                    inode.kind().name(),
                    inode.identity(),
                    inode.changed().getEpochSecond() + "." + inode.changed().getNano())));
    return Key.of("digest").with(parts);
  }

  /** Reads the files. The digest of a single one is its SHA-256. */
  String digest() throws IOException {
    Inode top = inodes.get("");
    if (top != null && top.kind() == Kind.OTHER) {
      // A pipe can be read only once.
      throw new IOException(root + " is no readable file or folder");
    }
    if (top != null && top.kind() == Kind.FILE) {
      return Sha256.of(root);
    }
    List<String> parts = new ArrayList<>();
    for (Map.Entry<String, Inode> inode : inodes.entrySet()) {
      Kind kind = inode.getValue().kind();
      parts.add(inode.getKey());
      parts.add(kind == Kind.FILE ? Sha256.of(root.resolve(inode.getKey())) : kind.name());
    }
    return "folder " + Key.of("folder").with(parts).digest();
  }

  private static Instant changeTimeOf(Path path) throws IOException {
    return ((FileTime) Objects.requireNonNull(Files.getAttribute(path, "unix:ctime"))).toInstant();
  }
}
