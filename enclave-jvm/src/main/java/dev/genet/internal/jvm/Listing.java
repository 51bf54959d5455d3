package dev.genet.internal.jvm;

import dev.genet.internal.model.config.Mount;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The names and sizes that the launcher shows in place of the host's; docs/formats.md describes
 * them.
 */
final class Listing {
  private Listing() {}

  static void writeForTrusted(List<Mount> mounts, Path runtime) throws IOException {
    for (int number = 0; number < mounts.size(); number++) {
      Path source = mounts.get(number).source();
      if (source != null) {
        write(source, name -> true, runtime.resolve("genet/listing-" + number + ".txt"));
      }
    }
  }

  /** Of what Gramine's enclave reads of the output folder. */
  static void writeForOwn(Path folder) throws IOException {
    write(
        folder,
        name -> name.matches("|enclave\\.jar|runtime(/.*)?"),
        folder.resolve("runtime/gramine/listing.txt"));
  }

  private static void write(Path root, Predicate<String> wanted, Path target) throws IOException {
    List<String> lines = new ArrayList<>(List.of("genet-listing 1"));
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : paths.sorted().toList()) {
        String name = root.relativize(path).toString();
        // FileDigests refuses a file with such a name, so only empty folders are passed over.
        if (!wanted.test(name) || name.matches("(?s).*\\p{Cntrl}.*")) {
          continue;
        }
        if (Files.isDirectory(path)) {
          lines.add("folder " + name);
        } else if (Files.isRegularFile(path)) {
          lines.add(Files.size(path) + " " + name);
        }
      }
    }
    Files.write(target, lines);
  }
}
