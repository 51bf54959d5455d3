package dev.genet.internal.partitioner.sign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Writes and signs the list of every file in an output folder. */
public final class DigestList {
  public static final String LIST = "digests.txt";
  public static final String SIGNATURE = "digests.sig";
  private static final String HEADER = "genet-digests 1\n";

  private DigestList() {}

  public static void write(Path folder, SigningKey key) throws IOException {
    StringBuilder list = new StringBuilder(HEADER);
    try (Stream<Path> files = Files.walk(folder)) {
      for (String name :
          files
              .filter(Files::isRegularFile)
              .map(file -> folder.relativize(file).toString())
              .sorted()
              .toList()) {
        list.append(digestOf(folder.resolve(name))).append("  ").append(name).append('\n');
      }
    }
    byte[] bytes = list.toString().getBytes(UTF_8);
    Files.write(folder.resolve(LIST), bytes);
    Files.write(folder.resolve(SIGNATURE), key.sign(bytes));
  }

  public static String digestOf(Path file) throws IOException {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
