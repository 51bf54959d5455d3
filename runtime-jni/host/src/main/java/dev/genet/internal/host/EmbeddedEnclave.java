package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An output folder inside an application's archive. It is two resources, so any class loader finds
 * it, whether the archive is nested, exploded or neither.
 */
public final class EmbeddedEnclave {
  /** Holds {@link #HEADER}, and a line with the SHA-256 of the folder's list of digests. */
  public static final String DESCRIPTOR = "embedded.txt";

  public static final String CONTENTS = "embedded.zip";
  public static final String HEADER = "genet-embedded 1\n";

  private static final String REMEDY = " Copy the archive again, or run genet partition again.";

  /** Differs between any two builds that differ. */
  final String listDigest;

  private final URL contents;

  private interface FileVisitor {
    void visit(Path file, InputStream bytes) throws IOException;
  }

  private EmbeddedEnclave(String listDigest, URL contents) {
    this.listDigest = listDigest;
    this.contents = contents;
  }

  /** {@code resources} finds a file among one enclave's resources. Null if it is not embedded. */
  public static @Nullable EmbeddedEnclave find(Function<String, @Nullable URL> resources) {
    URL descriptor = resources.apply(DESCRIPTOR);
    if (descriptor == null) {
      return null;
    }
    String text;
    try {
      text = new String(Bytes.read(descriptor), UTF_8);
    } catch (IOException e) {
      throw new EnclaveException(
          descriptor + " cannot be read (" + e + ")." + REMEDY + " [GEN401]", e);
    }
    Matcher known = Pattern.compile(HEADER + "([0-9a-f]{64})\n").matcher(text);
    if (!known.matches()) {
      throw new EnclaveException(
          descriptor
              + " is not in the format \""
              + HEADER.trim()
              + "\". It is damaged, or another version of Genet wrote it."
              + REMEDY
              + " [GEN504]");
    }
    URL contents = resources.apply(CONTENTS);
    if (contents == null) {
      throw new EnclaveException(
          "There is no " + CONTENTS + " beside " + descriptor + "." + REMEDY + " [GEN504]");
    }
    return new EmbeddedEnclave(known.group(1), contents);
  }

  /** Fills an empty folder. */
  void unpackInto(Path folder) throws IOException {
    visitFiles(
        folder,
        (file, bytes) -> {
          Files.createDirectories(file.getParent());
          Files.copy(bytes, file);
        });
    Path list = folder.resolve("digests.txt");
    if (!Files.exists(list) || !Bytes.sha256(Files.readAllBytes(list)).equals(listDigest)) {
      throw damaged("it is not the one that " + DESCRIPTOR + " names");
    }
  }

  /** Whether the folder has these files and no others. */
  boolean isUnpackedIn(Path folder) throws IOException {
    long[] same = {0};
    long all =
        visitFiles(
            folder,
            (file, bytes) -> {
              if (Files.isRegularFile(file)
                  && Arrays.equals(Files.readAllBytes(file), Bytes.read(bytes))) {
                same[0]++;
              }
            });
    try (Stream<Path> present = Files.walk(folder)) {
      return same[0] == all && present.filter(file -> !Files.isDirectory(file)).count() == all;
    }
  }

  /** Returns how many there are. */
  private long visitFiles(Path folder, FileVisitor visitor) throws IOException {
    long count = 0;
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(openContents(), 1 << 16))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName()).normalize();
        if (!file.startsWith(folder)) {
          throw damaged(entry.getName() + " leads out of the folder");
        }
        visitor.visit(file, zip);
        count++;
      }
    } catch (ZipException | EOFException e) {
      throw damaged(e.toString());
    }
    return count;
  }

  private InputStream openContents() {
    try {
      URLConnection connection = contents.openConnection();
      // A cached JAR would stay open after its application is undeployed.
      connection.setUseCaches(false);
      return connection.getInputStream();
    } catch (IOException e) {
      throw Build.gone("its archive was replaced or deleted (" + e + ")", e);
    }
  }

  private EnclaveException damaged(String detail) {
    return new EnclaveException(contents + " is damaged: " + detail + "." + REMEDY + " [GEN504]");
  }
}
