package dev.genet.internal.partitioner.sign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.jvm.FolderDigests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes and signs the list of every file in an output folder. */
public final class DigestList {
  public static final String LIST = "digests.txt";
  public static final String SIGNATURE = "digests.sig";
  private static final String HEADER = "genet-digests 1\n";

  private DigestList() {}

  public static void write(Path folder, SigningKey key) throws IOException {
    write(folder, new FolderDigests(folder), key);
  }

  public static void write(Path folder, FolderDigests digests, SigningKey key) throws IOException {
    StringBuilder list = new StringBuilder(HEADER);
    digests
        .ofAll()
        .forEach((name, digest) -> list.append(digest).append("  ").append(name).append('\n'));
    byte[] bytes = list.toString().getBytes(UTF_8);
    Files.write(folder.resolve(LIST), bytes);
    Files.write(folder.resolve(SIGNATURE), key.sign(bytes));
  }

  public static String digestOf(Path file) throws IOException {
    return FileDigests.of(file);
  }
}
