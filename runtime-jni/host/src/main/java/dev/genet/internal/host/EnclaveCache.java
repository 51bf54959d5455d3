package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.genet.EnclaveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where embedded enclaves are unpacked, each into a folder named by its digest. A folder appears by
 * one rename, so whoever finds it needs no lock and no right to write.
 */
public final class EnclaveCache {
  static final String PROPERTY = "genet.cache";

  /**
   * A file lock belongs to the whole process, so the runtime's copies in all class loaders take
   * turns. A string constant is the one monitor that they share.
   */
  private static final Object TURN = "dev.genet: unpacking";

  private static final int ROOT = 0;

  private final Path folder;

  private EnclaveCache(Path folder) {
    this.folder = folder;
  }

  /** The cache of this JVM. If it is new, only this user can enter it. */
  static EnclaveCache ofThisJvm() {
    String given = System.getProperty(PROPERTY, "");
    return open(
        given.isEmpty() ? temporaryFolder().resolve("genet-" + userId()) : Paths.get(given),
        "rwx------");
  }

  /** A cache that is filled ahead of time, perhaps for another user. */
  public static EnclaveCache readableByAll(Path folder) {
    return open(folder, "rwxr-xr-x");
  }

  /** For short-lived libraries. Who names a cache may do so because /tmp is mounted noexec. */
  static Path scratchFolder() {
    String given = System.getProperty(PROPERTY, "");
    if (given.isEmpty()) {
      return temporaryFolder();
    }
    Path cache = ofThisJvm().folder;
    return Files.isWritable(cache) ? cache : temporaryFolder();
  }

  /**
   * Starts the enclave from its folder. The launcher checks every file anyway, so the folder is
   * compared with the archive only after a failure, as when a cleaner of /tmp took some of it.
   */
  Connection start(EmbeddedEnclave enclave, Function<Path, Connection> starter) {
    Path unchecked = provide(enclave, false);
    try {
      return starter.apply(unchecked);
    } catch (EnclaveException perhapsDamaged) {
      try {
        return starter.apply(intactFolderOf(enclave));
      } catch (EnclaveException e) {
        e.addSuppressed(perhapsDamaged);
        throw e;
      }
    }
  }

  /** Unpacks the enclave unless it has a folder in which every byte is right. */
  public Path intactFolderOf(EmbeddedEnclave enclave) {
    return provide(enclave, true);
  }

  private Path provide(EmbeddedEnclave enclave, boolean compare) {
    Path target = folder.resolve(enclave.listDigest);
    // The interrupt is meant for the call, and would close the lock's channel.
    boolean interrupted = Thread.interrupted();
    try {
      if (!isReady(enclave, target, compare)) {
        synchronized (TURN) {
          try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            if (!isReady(enclave, target, compare)) {
              unpack(enclave, target);
            }
          }
        }
      }
      return target;
    } catch (IOException | UncheckedIOException e) {
      throw unusable(
          folder, "it lacks an intact copy of the enclave, and none can be written (" + e + ")");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean isReady(EmbeddedEnclave enclave, Path target, boolean compare) {
    try {
      return Files.isDirectory(target) && (!compare || enclave.isUnpackedIn(target));
    } catch (IOException | UncheckedIOException unreadableOrBeingReplaced) {
      return false;
    }
  }

  /**
   * Only the lock's holder gets here, so a draft that it finds is that of a JVM that was killed.
   */
  private void unpack(EmbeddedEnclave enclave, Path target) throws IOException {
    Path draft = folder.resolve("draft");
    delete(draft);
    try {
      Path fresh = Files.createDirectories(draft.resolve("new"));
      enclave.unpackInto(fresh);
      setModes(fresh);
      if (Files.exists(target)) {
        Files.move(target, draft.resolve("old"), ATOMIC_MOVE);
      }
      Files.move(fresh, target, ATOMIC_MOVE);
    } finally {
      delete(draft);
    }
  }

  /** Whatever the umask, the cache's own mode decides who reads, and nobody else writes. */
  private static void setModes(Path tree) throws IOException {
    for (Path path : deepestFirst(tree)) {
      Files.setPosixFilePermissions(
          path,
          PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwxr-xr-x" : "rw-r--r--"));
    }
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      for (Path path : deepestFirst(tree)) {
        Files.delete(path);
      }
    }
  }

  private static Path[] deepestFirst(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      return paths.sorted(Comparator.reverseOrder()).toArray(Path[]::new);
    }
  }

  /** Programs run from the cache, so whoever can change it can act as this user. */
  private static EnclaveCache open(Path given, String modeIfNew) {
    try {
      if (!Files.isDirectory(given)) {
        Set<PosixFilePermission> mode = PosixFilePermissions.fromString(modeIfNew);
        Files.createDirectories(given, PosixFilePermissions.asFileAttribute(mode));
        Files.setPosixFilePermissions(given, mode); // The umask may have taken some away.
      }
      Path folder = given.toRealPath();
      int owner = (Integer) Files.getAttribute(folder, "unix:uid");
      if (owner != ROOT && owner != userId()) {
        throw unusable(given, "it belongs to " + Files.getOwner(folder));
      }
      if (Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE)) {
        throw unusable(given, "every user can write to it");
      }
      return new EnclaveCache(folder);
    } catch (IOException e) {
      throw unusable(given, e.toString());
    }
  }

  /** The effective one. A container's user often has no name. */
  private static int userId() {
    try {
      for (String line : Files.readAllLines(Paths.get("/proc/self/status"), ISO_8859_1)) {
        if (line.startsWith("Uid:")) {
          return Integer.parseUnsignedInt(line.split("\\s+", -1)[2]);
        }
      }
      throw new IOException("it names no user");
    } catch (IOException e) {
      throw new EnclaveException("Genet needs Linux, with /proc mounted (" + e + "). [GEN510]", e);
    }
  }

  private static Path temporaryFolder() {
    return Paths.get(System.getProperty("java.io.tmpdir"));
  }

  private static EnclaveException unusable(Path folder, String reason) {
    return new EnclaveException(
        "The cache "
            + folder
            + " cannot be used: "
            + reason
            + ". Set -D"
            + PROPERTY
            + " to a new folder, to one of this user's own, or to one that root filled with genet"
            + " unpack. [GEN513]");
  }
}
