package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.genet.EnclaveException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text file of named keys; docs/formats.md describes it. No message quotes its contents. */
public final class KeyFile {
  /** The enclave's runtime sets this from genet.xml. A test outside an enclave may set it too. */
  public static final String PROPERTY = "genet.insecureKeyFile";

  public static final String MAGIC = "genet-keys";

  private static final String HEADER = MAGIC + " 1";
  public static final String NAME = "[A-Za-z0-9._-]+";
  private static final Pattern LINE = Pattern.compile("(" + NAME + ")\\s+([A-Za-z0-9+/]{43}=)");
  private static final int KEY_BYTES = 32;
  private static final int LARGEST_FILE = 1 << 20;

  private KeyFile() {}

  static byte[] fromConfiguredSource(String name) {
    String file = System.getProperty(PROPERTY);
    if (file == null) {
      throw new EnclaveException(
          "There is no source of keys. Add <Owner> or <Shields insecureKeyFile=\"...\"/> to genet.xml. [GEN643]");
    }
    try {
      return read(Paths.get(file), name);
    } catch (IOException e) {
      // The jail grants the very file that it finds at the start.
      String remedy =
          e instanceof FileSystemException
              ? ". Put a readable file there before the enclave starts, and do not replace it."
              : "";
      throw new EnclaveException(
          "The key "
              + Redaction.quote(name)
              + " cannot be read from "
              + Paths.get(file).toAbsolutePath()
              + ": "
              + e
              + remedy
              + " [GEN643]",
          e);
    }
  }

  public static byte[] read(Path file, String name) throws IOException {
    Map<String, byte[]> keys = readAll(file);
    byte[] key = keys.get(name);
    if (key == null) {
      throw new IOException(
          file + " has no key " + Redaction.quote(name) + ". Its keys are " + keys.keySet() + ".");
    }
    return key;
  }

  /**
   * A failure leaves the file as it was, or absent.
   *
   * @throws FileAlreadyExistsException if the file has a key of that name
   */
  public static synchronized byte[] add(Path file, String name) throws IOException {
    if (!name.matches(NAME)) {
      throw new IllegalArgumentException(
          "A key's name may have only letters, digits, dots, dashes and underscores.");
    }
    boolean existed = Files.exists(file);
    if (existed && Files.size(file) > 0) {
      // Also said of a file that cannot be written.
      requireAbsent(file, readAll(file), name);
    }
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
    byte[] key = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(key);
    // The file may not end in a line break.
    String line = "\n" + name + " " + Base64.getEncoder().encodeToString(key) + "\n";
    try (FileChannel channel =
        FileChannel.open(
            file,
            EnumSet.of(CREATE, READ, WRITE),
            PosixFilePermissions.asFileAttribute(ownerOnly))) {
      channel.lock();
      long size = channel.size();
      if (size > 0) {
        // Another process may have been first. Opening the file again would give up the lock.
        byte[] bytes = new byte[(int) Math.min(size, LARGEST_FILE)];
        new DataInputStream(Channels.newInputStream(channel)).readFully(bytes);
        requireAbsent(file, parse(file, bytes), name);
      } else if (existed) {
        Files.setPosixFilePermissions(file, ownerOnly);
      }
      try {
        Channels.newOutputStream(channel.position(size))
            .write((size == 0 ? HEADER + line : line).getBytes(UTF_8));
        channel.force(true);
      } catch (IOException e) {
        // Half a line would make all of its keys unreadable.
        channel.truncate(size);
        if (!existed && size == 0) {
          Files.delete(file);
        }
        throw e;
      }
    }
    // Nothing may be encrypted with a key that went into a file which another process removed.
    return read(file, name);
  }

  private static void requireAbsent(Path file, Map<String, byte[]> keys, String name)
      throws FileAlreadyExistsException {
    if (keys.containsKey(name)) {
      throw new FileAlreadyExistsException(
          file + " has a key " + name + " already. Read it, or choose another name.");
    }
  }

  public static Map<String, byte[]> readAll(Path file) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw new IOException(file + " is larger than 1 MB, so it is no key file. [GEN831]");
    }
    return parse(file, Files.readAllBytes(file));
  }

  private static Map<String, byte[]> parse(Path file, byte[] bytes) throws IOException {
    String[] lines = new String(bytes, UTF_8).replace("\ufeff", "").split("\\R", -1);
    if (!lines[0].trim().equals(HEADER)) {
      throw new IOException(
          file
              + " does not start with \""
              + HEADER
              + "\". Make it with ShieldKey.generate, in UTF-8.");
    }
    Map<String, byte[]> keys = new TreeMap<>();
    for (int i = 1; i < lines.length; i++) {
      String line = lines[i].trim();
      Matcher entry = LINE.matcher(line);
      if (!line.isEmpty()
          && !line.startsWith("#")
          && (!entry.matches()
              || keys.put(entry.group(1), Base64.getDecoder().decode(entry.group(2))) != null)) {
        throw new IOException(
            file + ":" + (i + 1) + " is not a new name and 32 bytes in Base64. Restore the file.");
      }
    }
    return keys;
  }
}
