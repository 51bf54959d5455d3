package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The user's installation of Gramine, as its start script describes it. The script itself is not
 * run, since the jail has no shell. Each exception's message says what to install.
 */
public final class Gramine {
  public static final Path SGX_DEVICE = Paths.get("/dev/sgx_enclave");

  private static final String INSTALL = " Install Gramine 1.9, and put its commands on the PATH.";

  public final String version;
  public final Path loader;
  public final Path pal;

  private Gramine(Path script) throws IOException {
    String text = new String(Files.readAllBytes(script), UTF_8);
    version = find("echo \"Gramine ([^\\s\"]+)", text, script);
    loader = Paths.get(find("(?m)^PAL_CMD='?(.+?)'?$", text, script));
    pal = Paths.get(find("(?m)^LIBPAL_PATH='?(.+?)'?$", text, script));
    if (!version.matches("1\\.9(\\D.*)?")) {
      throw new IOException(script + " is of Gramine " + version + "." + INSTALL + " [GEN540]");
    }
  }

  public static Gramine of(Backend backend) throws IOException {
    return new Gramine(command(backend == Backend.SGX ? "gramine-sgx" : "gramine-direct"));
  }

  public static Path command(String name) throws IOException {
    for (String folder : Objects.toString(System.getenv("PATH"), "").split(":", -1)) {
      Path file = Paths.get(folder, name);
      if (!folder.isEmpty() && Files.isExecutable(file)) {
        return file.toAbsolutePath();
      }
    }
    throw new IOException("There is no " + name + " on the PATH." + INSTALL + " [GEN540]");
  }

  public static void requireSgxDevice() throws IOException {
    if (!Files.exists(SGX_DEVICE)) {
      throw new IOException(
          "This machine has no "
              + SGX_DEVICE
              + ". Use one whose CPU has SGX with EDMM, turn that on in its firmware, and install"
              + " Linux 6.0 or later. [GEN542]");
    }
    if (!Files.isWritable(SGX_DEVICE)) {
      throw new IOException(
          "This user may not use " + SGX_DEVICE + ". Join the device's group. [GEN542]");
    }
  }

  /** The folder that has the library OS and its C library. */
  public Path home() {
    return pal.resolveSibling("..").normalize();
  }

  private static String find(String pattern, String text, Path script) throws IOException {
    Matcher found = Pattern.compile(pattern).matcher(text);
    if (!found.find()) {
      throw new IOException(script + " is not Gramine's own script." + INSTALL + " [GEN540]");
    }
    return found.group(1);
  }
}
