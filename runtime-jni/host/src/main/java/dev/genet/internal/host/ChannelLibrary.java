package dev.genet.internal.host;

import dev.genet.EnclaveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Loads the channel's C library, once for each class loader that defines this runtime. */
final class ChannelLibrary {
  private static boolean loaded;

  private ChannelLibrary() {}

  /** {@code checked} is what the file held when it was checked. */
  static synchronized void load(Path file, byte[] checked) {
    if (loaded) {
      return;
    }
    try {
      // In place first, so that a single application needs no folder that it can write.
      System.load(file.toString());
      detach();
    } catch (UnsatisfiedLinkError e) {
      if (!belongsToAnotherLoader(e)) {
        throw new EnclaveException(
            "The enclave does not fit this system: "
                + e.getMessage()
                + ". Partition on a system like this one, and keep the enclave, or -D"
                + EnclaveCache.PROPERTY
                + ", on a file system that is not mounted noexec. [GEN511]",
            e);
      }
      loadCopy(checked);
    } catch (RuntimeException e) {
      // By name, since Java 8 lacks the class.
      if (!e.getClass().getName().equals("java.lang.IllegalCallerException")) {
        throw e;
      }
      throw new EnclaveException(
          "This JVM denies native access, which the channel to the enclave needs. Start it with"
              + " --enable-native-access=ALL-UNNAMED. [GEN512]",
          e);
    }
    loaded = true;
  }

  /** No method of Java tells this without initializing the class. The library must be loaded. */
  static native boolean isInitialized(Class<?> type);

  /** In hexadecimal. The library must be loaded. */
  static native String sha256(byte[] bytes);

  /** Moves the library into the process's own memory, where no write to its file can reach it. */
  private static native void detach();

  /** The JVM gives a file to one class loader only, until that one has been collected. */
  private static boolean belongsToAnotherLoader(UnsatisfiedLinkError error) {
    return String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT).contains("classloader");
  }

  private static void loadCopy(byte[] library) {
    try {
      Path copy = Files.createTempFile(EnclaveCache.scratchFolder(), "libgenet", ".so");
      try {
        System.load(Files.write(copy, library).toAbsolutePath().toString());
      } finally {
        Files.delete(copy);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new EnclaveException(
          "Another class loader has the enclave's library, and this one cannot load a copy ("
              + e
              + "). Set -D"
              + EnclaveCache.PROPERTY
              + " to a writable folder that is not mounted noexec. [GEN513]",
          e);
    }
  }
}
