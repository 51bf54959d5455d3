package dev.genet.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a file that appears whole or not at all. By default only its owner can read it. */
public final class WholeFile {
  /** Writes all of the file. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  public static void create(Path file, String text) {
    create(file, out -> out.write(text.getBytes(UTF_8)));
  }

  public static void create(Path file, Contents contents) {
    write(file, null, contents);
  }

  /** A reader finds the old text or the new one. */
  public static void replace(Path file, String text) {
    write(file, null, out -> out.write(text.getBytes(UTF_8)), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Makes its folder too. */
  public static void publish(Path file, Set<PosixFilePermission> permissions, Contents contents)
      throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    write(file, permissions, contents, StandardCopyOption.ATOMIC_MOVE);
  }

  private static void write(
      Path file,
      @Nullable Set<PosixFilePermission> permissions,
      Contents contents,
      CopyOption... options) {
    try {
      // Not named like an archive, or a server that watches this folder would deploy half of it.
      Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".genet", null);
      draft.toFile().deleteOnExit();
      try {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
          contents.writeTo(out);
        }
        // Or a power cut could leave the name with nothing behind it.
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          written.force(true);
        }
        if (permissions != null) {
          Files.setPosixFilePermissions(draft, permissions);
        }
        Files.move(draft, file, options);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new BadInputException(
          file,
          "was not written ("
              + e
              + "). Check its folder, the permissions and the free space. [GEN401]");
    }
  }
}
