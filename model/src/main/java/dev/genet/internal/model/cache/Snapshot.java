package dev.genet.internal.model.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The inodes of some files, or of folders and all below them, at one moment. They tell of any later
 * write: the kernel then sets the change time, and no call sets that back.
 *
 * @param inodes for each root, by path; none if it does not exist
 */
record Snapshot(List<Path> roots, List<SortedMap<Path, Inode>> inodes) {
  enum Kind {
    FILE,
    FOLDER,
    OTHER
  }

  record Inode(Kind kind, String identity, Instant changed) {}

  /** Follows links. */
  static Snapshot of(List<Path> roots) throws IOException {
    List<SortedMap<Path, Inode>> inodes = new ArrayList<>();
    for (Path root : roots) {
      Visitor visitor = new Visitor();
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
      inodes.add(visitor.inodes);
    }
    return new Snapshot(roots, inodes);
  }

  /** After the one moment, and not after the other. */
  boolean changedBetween(Instant start, Instant end) {
    return inodes.stream()
        .flatMap(below -> below.values().stream())
        .anyMatch(inode -> inode.changed().isAfter(start) && !inode.changed().isAfter(end));
  }

  boolean isCurrent() throws IOException {
    return text().equals(of(roots).text());
  }

  Key key() {
    return Key.of("digest").with(text().getBytes(UTF_8));
  }

  /** No path has a NUL. */
  private String text() {
    StringBuilder text = new StringBuilder().append(Path.of("").toAbsolutePath());
    for (int i = 0; i < roots.size(); i++) {
      text.append("\0\0").append(roots.get(i));
      inodes
          .get(i)
          .forEach(
              (path, inode) ->
                  text.append('\0')
                      .append(path)
                      .append('\0')
                      .append(inode.kind())
                      .append(inode.identity())
                      .append(' ')
                      .append(Instant.EPOCH.until(inode.changed(), ChronoUnit.NANOS)));
    }
    return text.toString();
  }

  /** Reads the files. The digest of a single one is its SHA-256. */
  String digest() throws IOException {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      Path root = roots.get(i);
      Inode top = inodes.get(i).get(root);
      if (top != null && top.kind() == Kind.OTHER) {
        // A pipe can be read only once.
        throw new IOException(root + " is no readable file or folder");
      }
      if (top != null && top.kind() == Kind.FILE && roots.size() == 1) {
        return Sha256.of(root);
      }
      for (Map.Entry<Path, Inode> inode : inodes.get(i).entrySet()) {
        Kind kind = inode.getValue().kind();
        parts.add(i + "/" + root.relativize(inode.getKey()));
        parts.add(kind == Kind.FILE ? Sha256.of(inode.getKey()) : kind.name());
      }
    }
    return "files " + Key.of("files").with(parts).digest();
  }

  private static final class Visitor extends SimpleFileVisitor<Path> {
    final SortedMap<Path, Inode> inodes = new TreeMap<>();

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes seen)
        throws IOException {
      return add(folder, Kind.FOLDER, seen);
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes seen) throws IOException {
      // Such a link leads nowhere, as some in a distribution's JDK do.
      return seen.isSymbolicLink()
          ? FileVisitResult.CONTINUE
          : add(
              file, seen.isRegularFile() && Files.isReadable(file) ? Kind.FILE : Kind.OTHER, seen);
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
      if (e instanceof AccessDeniedException || e instanceof FileSystemLoopException) {
        inodes.put(file, new Inode(Kind.OTHER, "", Instant.EPOCH));
      } else if (!(e instanceof NoSuchFileException)) {
        throw e;
      }
      return FileVisitResult.CONTINUE;
    }

    private FileVisitResult add(Path path, Kind kind, BasicFileAttributes seen) throws IOException {
      FileTime changed = (FileTime) Objects.requireNonNull(Files.getAttribute(path, "unix:ctime"));
      String identity =
          seen.fileKey() + " " + seen.size() + " " + seen.lastModifiedTime().toMillis();
      inodes.put(path, new Inode(kind, identity, changed.toInstant()));
      return FileVisitResult.CONTINUE;
    }
  }
}
