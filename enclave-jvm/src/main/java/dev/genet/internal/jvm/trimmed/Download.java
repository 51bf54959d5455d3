package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/**
 * A file that is known by its digest, so none of its addresses has to be trusted.
 *
 * @param remedy what to do if no address has it
 */
record Download(String name, String sha256, List<URI> addresses, String remedy) {
  private static final int PATIENCE_MILLISECONDS = 60_000;

  /** Tries the addresses in turn, unless the folder has the file already. */
  Path into(Path folder, Consumer<String> progress) throws IOException {
    Path file = folder.resolve(name);
    if (Files.exists(file) && FileDigests.of(file).equals(sha256)) {
      return file;
    }
    StringBuilder failures = new StringBuilder();
    Path partial = Files.createTempFile(folder, name, ".part");
    try {
      for (URI address : addresses) {
        progress.accept("Downloading " + address);
        try {
          FileUtils.copyURLToFile(
              address.toURL(), partial.toFile(), PATIENCE_MILLISECONDS, PATIENCE_MILLISECONDS);
          String found = FileDigests.of(partial);
          if (found.equals(sha256)) {
            return Files.move(partial, file, StandardCopyOption.REPLACE_EXISTING);
          }
          failures.append("\n  " + address + " " + mismatch(found));
        } catch (IOException e) {
          failures.append("\n  " + address + " failed with " + e);
        }
      }
    } finally {
      Files.deleteIfExists(partial);
    }
    throw new BadInputException(name, "cannot be downloaded. " + remedy + failures + " [GEN432]");
  }

  /** For a copy that the user has. */
  void check(Path copy) throws IOException {
    String found = FileDigests.of(copy);
    if (!found.equals(sha256)) {
      throw new BadInputException(copy, mismatch(found) + " " + remedy);
    }
  }

  private String mismatch(String found) {
    return "has the SHA-256 " + found + ", and not " + sha256 + ".";
  }
}
