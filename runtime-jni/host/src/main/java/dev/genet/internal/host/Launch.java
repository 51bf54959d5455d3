package dev.genet.internal.host;

import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/** What the launcher is told of this machine. */
public final class Launch {
  private static final String SEALING_KEY = "genet.sealingKey";

  private Launch() {}

  /** Where Genet keeps this user's own keys. */
  public static Path configurationFolder() {
    String config = System.getenv("XDG_CONFIG_HOME");
    String home = System.getenv("HOME");
    return config != null && config.startsWith("/")
        ? Paths.get(config, "genet")
        : Paths.get(home != null ? home : System.getProperty("user.home"), ".config", "genet");
  }

  /** In the order of launcher.c. Throws where the machine lacks the back end. */
  static List<Object> commandFor(EnclaveFolder folder) throws IOException {
    Object loader = "";
    Object pal = "";
    if (folder.backend != Backend.PROCESS) {
      if (folder.backend == Backend.SGX) {
        Gramine.requireSgxDevice();
      }
      Gramine gramine = Gramine.of(folder.backend);
      if (!folder.grants("gramine " + gramine.version)) {
        throw new IOException(
            "It was not built with this machine's Gramine "
                + gramine.version
                + ". Install the version that its report names, or partition again. [GEN540]");
      }
      loader = gramine.loader;
      // On SGX this library is part of the measurement.
      pal =
          folder.backend == Backend.SGX
              ? folder.path.resolve("runtime/gramine/libpal.so")
              : gramine.pal;
    }
    return Arrays.asList(
        folder.path,
        folder.listDigest,
        System.getProperty(SEALING_KEY, configurationFolder().resolve("sealing-key").toString()),
        EnclaveCache.scratchFolder(),
        loader,
        pal);
  }
}
