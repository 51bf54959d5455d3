package dev.genet.internal.model.classpath;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** A folder on the class path. */
record Folder(Path path, String label, SortedSet<String> files) implements Container {
  /** {@code skipped} says which subfolders are not input, such as an earlier output. */
  static Folder open(Path root, String label, Predicate<Path> skipped) {
    SortedSet<String> files = new TreeSet<>();
    try {
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return skipped.test(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()) {
                files.add(root.relativize(file).toString());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof FileSystemLoopException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }
          });
    } catch (IOException e) {
      throw unreadable(root, e);
    }
    return new Folder(root, label, files);
  }

  /** It goes by what it holds, since an output has no path of the machine. */
  Folder namedApartFrom(List<Container> others) {
    List<String> classes =
        files.stream()
            .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
            .toList();
    String shared = StringUtils.getCommonPrefix(classes.toArray(String[]::new));
    String name =
        classes.isEmpty()
            ? "resources"
            : "classes of "
                + (shared.contains("/")
                        ? StringUtils.substringBeforeLast(shared, "/")
                        : StringUtils.substringBefore(classes.get(0), '.')
                            + (classes.size() > 1 ? " and others" : ""))
                    .replace('/', '.');
    long namesakes =
        others.stream()
            .filter(other -> other.label().equals(name) || other.label().startsWith(name + " ("))
            .count();
    return new Folder(path, namesakes == 0 ? name : name + " (" + (namesakes + 1) + ")", files);
  }

  @Override
  public byte[] read(String file) {
    try {
      return Files.readAllBytes(path.resolve(file));
    } catch (IOException e) {
      throw unreadable(path.resolve(file), e);
    }
  }

  @Override
  public boolean isFolder() {
    return true;
  }

  private static BadInputException unreadable(Path path, IOException cause) {
    return new BadInputException(
        path, "cannot be read (" + cause + "). Check its permissions. [GEN401]");
  }
}
