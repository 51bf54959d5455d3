package dev.genet.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads the small text files that are written by hand. */
public final class TextFiles {
  private TextFiles() {}

  /** UTF-8, unless a byte order mark says otherwise. */
  public static String read(Path file) {
    try {
      return decode(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** In that charset, unless a byte order mark says otherwise. */
  public static String decode(byte[] bytes, Charset unmarked) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return new String(
          in.readAllBytes(), Objects.requireNonNullElse(in.getBOMCharsetName(), unmarked.name()));
    }
  }

  public static BadInputException unreadable(Path file, IOException cause) {
    String why =
        cause instanceof NoSuchFileException ? "does not exist" : "cannot be read (" + cause + ")";
    return new BadInputException(file, why + ". Check the path. [GEN401]");
  }
}
