package dev.genet.internal.model.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A folder with one file for each entry: a digest of the format, the key and the value, and then
 * the value. A file gets its name by a rename and never changes, so nobody needs a lock. All goes
 * through the open folder whose owner was checked, which no one can swap for another.
 */
final class Store {
  private static final String FORMAT = "genet-cache 1\n";
  private static final int SEAL = 32;
  private static final long BLOCK = 4096;

  /** Entries and drafts. Whatever else lies in the folder is not this class's to delete. */
  private static final Pattern OWN = Pattern.compile("[a-z-]+-[0-9a-f]{64}\\.(entry|draft\\d+)");

  /** A piece this small needs no buffer of the value's size outside the heap. */
  private static final int PIECE = 1 << 16;

  private record Stored(Path name, FileTime used, long size) {}

  private final Path path;
  private final long limit;

  /** What may be written before the folder is measured again. */
  private long room;

  Store(Path path, long limit) {
    this.path = path;
    this.limit = limit;
  }

  /** Null if the entry is absent, damaged, or one that someone else could have written. */
  byte @Nullable [] read(Key key) {
    Path name = nameOf(key, "entry");
    try (SecureDirectoryStream<Path> folder = open()) {
      PosixFileAttributeView view = viewOf(folder, name);
      PosixFileAttributes file = view.readAttributes();
      if (!file.isRegularFile()
          || !isPrivate(file)
          || file.size() < SEAL
          || file.size() > largest()) {
        return null;
      }
      byte[] seal = new byte[SEAL];
      byte[] value = new byte[(int) file.size() - SEAL];
      try (DataInputStream in =
          new DataInputStream(
              Channels.newInputStream(folder.newByteChannel(name, Set.of(READ, NOFOLLOW_LINKS))))) {
        in.readFully(seal);
        for (int at = 0; at < value.length; at += PIECE) {
          in.readFully(value, at, Math.min(PIECE, value.length - at));
        }
      }
      if (!Arrays.equals(seal, sealOf(key, value))) {
        return null;
      }
      markUsed(view);
      return value;
    } catch (IOException e) {
      return null;
    }
  }

  void write(Key key, byte[] value) {
    draft(key, value).publish();
  }

  /** Writes an entry that nobody finds yet. */
  Draft draft(Key key, byte[] value) {
    Draft draft = new Draft(key);
    if (SEAL + value.length > largest()) {
      return draft;
    }
    try {
      Files.createDirectories(path, permissions("rwx------"));
      try (SecureDirectoryStream<Path> folder = open()) {
        makeRoom(folder, blocksOf(SEAL + value.length));
        try (OutputStream out =
            Channels.newOutputStream(
                folder.newByteChannel(
                    draft.name, Set.of(CREATE_NEW, WRITE), permissions("rw-------")))) {
          out.write(sealOf(key, value));
          for (int at = 0; at < value.length; at += PIECE) {
            out.write(value, at, Math.min(PIECE, value.length - at));
          }
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      draft.discard();
    }
    return draft;
  }

  /** Its file is absent if it could not be written, or another build needed the room. */
  final class Draft {
    private final Key key;
    private final Path name;

    private Draft(Key key) {
      this.key = key;
      name = nameOf(key, "draft" + (ThreadLocalRandom.current().nextLong() >>> 1));
    }

    void publish() {
      try (SecureDirectoryStream<Path> folder = open()) {
        folder.move(name, folder, nameOf(key, "entry"));
      } catch (IOException e) {
        discard();
      }
    }

    void discard() {
      try (SecureDirectoryStream<Path> folder = open()) {
        folder.deleteFile(name);
      } catch (IOException e) {
        // If it is there, it goes when its room is needed.
      }
    }
  }

  /** Deletes what was used longest ago, and so in time the drafts of builds that were killed. */
  private synchronized void makeRoom(SecureDirectoryStream<Path> folder, long size)
      throws IOException {
    if (room < size) {
      List<Stored> files = list(folder);
      files.sort(Comparator.comparing(Stored::used));
      long free = limit - files.stream().mapToLong(Stored::size).sum();
      for (int i = 0; i < files.size() && free < size + limit / 64; i++) {
        try {
          folder.deleteFile(files.get(i).name());
        } catch (NoSuchFileException e) {
          // Another build was first.
        }
        free += files.get(i).size();
      }
      // Other builds take from what is free too.
      room = size + limit / 64;
    }
    room -= size;
  }

  private static List<Stored> list(SecureDirectoryStream<Path> folder) throws IOException {
    List<Stored> files = new ArrayList<>();
    for (Path child : folder) {
      Path name = child.getFileName();
      try {
        if (OWN.matcher(name.toString()).matches()) {
          PosixFileAttributes file = viewOf(folder, name).readAttributes();
          if (!file.isDirectory()) {
            files.add(new Stored(name, file.lastModifiedTime(), blocksOf(file.size())));
          }
        }
      } catch (NoSuchFileException e) {
        // Another build renamed or deleted it.
      }
    }
    return files;
  }

  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private SecureDirectoryStream<Path> open() throws IOException {
    DirectoryStream<Path> stream = Files.newDirectoryStream(path);
    try {
      if (stream instanceof SecureDirectoryStream<Path> folder
          && isPrivate(
              folder.getFileAttributeView(PosixFileAttributeView.class).readAttributes())) {
        return folder;
      }
      throw new IOException("Others can write " + path);
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  private static boolean isPrivate(PosixFileAttributes file) throws IOException {
    return !file.permissions().contains(GROUP_WRITE)
        && !file.permissions().contains(OTHERS_WRITE)
        && file.owner().equals(Files.getOwner(Path.of("/proc/self")));
  }

  private static void markUsed(PosixFileAttributeView view) {
    try {
      view.setTimes(FileTime.from(Instant.now()), null, null);
    } catch (IOException e) {
      // A cache that can only be read still serves.
    }
  }

  private static byte[] sealOf(Key key, byte[] value) {
    MessageDigest digest = Sha256.begin();
    digest.update((FORMAT + key.digest()).getBytes(UTF_8));
    for (int at = 0; at < value.length; at += PIECE) {
      digest.update(value, at, Math.min(PIECE, value.length - at));
    }
    return digest.digest();
  }

  private long largest() {
    return limit / 4;
  }

  private static long blocksOf(long size) {
    return (size / BLOCK + 1) * BLOCK;
  }

  private static PosixFileAttributeView viewOf(SecureDirectoryStream<Path> folder, Path name) {
    return folder.getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS);
  }

  private static Path nameOf(Key key, String ending) {
    return Path.of(key.kind() + "-" + key.digest() + "." + ending);
  }

  private static FileAttribute<?> permissions(String text) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
  }
}
