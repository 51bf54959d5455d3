package dev.genet.internal.jvm;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.cache.Sha256;
import dev.genet.internal.model.config.Mount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The SHA-256 of the files that the launcher and Gramine check. */
public final class FileDigests {
  private static final long LARGEST_FILE = 64L << 30;

  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  private FileDigests() {}

  public static Map<Mount, SortedMap<String, String>> ofTrusted(List<Mount> mounts) {
    Map<Mount, SortedMap<String, String>> all = new HashMap<>();
    for (Mount mount : mounts) {
      Path source = mount.source();
      if (source != null) {
        try {
          all.put(mount, below(source));
        } catch (IOException e) {
          throw TextFiles.unreadable(source, e);
        } catch (UncheckedIOException e) {
          throw TextFiles.unreadable(source, new IOException(e));
        }
      }
    }
    return all;
  }

  /** By their paths from the root. If that is a file itself, its path is empty. */
  public static SortedMap<String, String> below(Path root) throws IOException {
    return below(root, new HashMap<>());
  }

  /** Reads only the files that are not {@code known}, and adds them there. */
  static SortedMap<String, String> below(Path root, Map<Path, String> known) throws IOException {
    SortedMap<String, String> digests = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString();
        if (CONTROL.matcher(name).find() || Files.size(file) > LARGEST_FILE) {
          throw new BadInputException(
              file.toString().replaceAll("\\p{Cntrl}", "?"),
              "has a control character in its name, or more than 64 GB. Rename or split it. [GEN124]");
        }
        if (!known.containsKey(file)) {
          known.put(file, of(file));
        }
        digests.put(name, known.get(file));
      }
    }
    return digests;
  }

  public static String of(Path file) throws IOException {
    return Sha256.of(file);
  }
}
