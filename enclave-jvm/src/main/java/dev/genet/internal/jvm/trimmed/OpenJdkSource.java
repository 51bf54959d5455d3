package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** The one release of OpenJDK that the patches fit, as Debian packs it. */
final class OpenJdkSource {
  static final int BUILD_NUMBER = 10;
  static final String SHA_256 = "7a61915b168dfb9b45413140d78e38dc5b5250d99d1d99fef7136bf9fd45a07c";

  private static final String FILE = "openjdk-17_17.0.19+" + BUILD_NUMBER + ".orig.tar.xz";
  private static final URI ADDRESS =
      URI.create("http://deb.debian.org/debian/pool/main/o/openjdk-17/" + FILE);
  private static final String REMEDY =
      " Get " + FILE + " from a Debian mirror or snapshot.debian.org, and name it with --source.";
  private static final int PATIENCE_MILLISECONDS = 60_000;

  private OpenJdkSource() {}

  static Path download(Path cache, Consumer<String> progress) throws IOException {
    Path tarball = cache.resolve(FILE);
    if (Files.exists(tarball) && FileDigests.of(tarball).equals(SHA_256)) {
      return tarball;
    }
    progress.accept("Downloading " + ADDRESS);
    Path partial = Files.createTempFile(cache, FILE, ".part");
    try {
      FileUtils.copyURLToFile(
          ADDRESS.toURL(), partial.toFile(), PATIENCE_MILLISECONDS, PATIENCE_MILLISECONDS);
      check(partial, ADDRESS);
      return Files.move(partial, tarball, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new BadInputException(ADDRESS, "cannot be downloaded (" + e + ")." + REMEDY);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  static void check(Path tarball, Object origin) {
    try {
      String found = FileDigests.of(tarball);
      if (!found.equals(SHA_256)) {
        throw new BadInputException(
            origin, "has the SHA-256 " + found + ", and not " + SHA_256 + "." + REMEDY);
      }
    } catch (IOException e) {
      throw TextFiles.unreadable(tarball, e);
    }
  }
}
