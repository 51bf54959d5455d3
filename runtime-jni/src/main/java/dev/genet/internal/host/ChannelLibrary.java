package dev.genet.internal.host;

import dev.genet.EnclaveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the channel's C library, once for each class loader that defines this runtime. */
final class ChannelLibrary {
  private static boolean loaded;

  private ChannelLibrary() {}

  /** {@code checked} is what the file held when its digest was checked. */
  static synchronized void load(Path file, byte[] checked) {
    if (loaded) {
      return;
    }
    try {
      // In place first, so that a single application needs no folder that it can write.
      System.load(file.toString());
    } catch (UnsatisfiedLinkError inPlace) {
      // The JVM gives a file to one class loader only, until that one has been collected.
      loadCopy(checked, inPlace);
    }
    loaded = true;
  }

  private static void loadCopy(byte[] library, UnsatisfiedLinkError inPlace) {
    try {
      Path copy = Files.createTempFile(EnclaveCache.scratchFolder(), "libgenet", ".so");
      try {
        System.load(Files.write(copy, library).toAbsolutePath().toString());
      } finally {
        Files.delete(copy);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new EnclaveException(
          "The enclave's library loads neither in place ("
              + inPlace.getMessage()
              + ") nor as a copy ("
              + e
              + "). If it does not fit this system, partition on a system like this one. Otherwise"
              + " set -D"
              + EnclaveCache.PROPERTY
              + " to a writable folder that is not mounted noexec.",
          e);
    }
  }
}
