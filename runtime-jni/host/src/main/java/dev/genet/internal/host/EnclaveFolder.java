package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Backend;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An output folder whose list of digests is signed by the key that host.jar pins, and is of its
 * build.
 */
final class EnclaveFolder {
  private static final String PROPERTY = "genet.enclave";
  private static final String LAUNCHER = "runtime/genet/launcher";
  private static final String POLICY = "runtime/genet/jail.txt";
  private static final String MANIFEST = "runtime/gramine/enclave.manifest";
  private static final String REMEDY = " Restore the folder, or run genet partition again.";

  final Path path;

  /** The launcher believes the list only if it has this digest. */
  final String listDigest;

  final Backend backend;

  /** The launcher's program, as it was checked. */
  final byte[] launcher;

  private final String list;
  private final String policy;

  private EnclaveFolder(Path path, byte[] signedList, String listDigest, String buildName)
      throws IOException {
    this.path = path;
    this.listDigest = listDigest;
    list = new String(signedList, UTF_8);
    if (!isListed(Build.NAME_FILE, (buildName + '\n').getBytes(UTF_8))) {
      throw ofAnotherBuild(path);
    }
    launcher = readListed(LAUNCHER);
    policy = new String(readListed(POLICY), UTF_8);
    for (Backend known : Backend.values()) {
      if (grants("backend " + known)) {
        backend = known;
        return;
      }
    }
    throw refusal(path, POLICY + " names no back end. [GEN504]");
  }

  boolean grants(String line) {
    return policy.contains('\n' + line + '\n');
  }

  /** Checks the list and the files that are used before the launcher checks the rest. */
  static EnclaveFolder open(Build build, @Nullable String given) {
    Path path = locate(build.anyProxy, given);
    try {
      byte[] list = Files.readAllBytes(path.resolve("digests.txt"));
      byte[] library = Files.readAllBytes(path.resolve(Build.LIBRARY_FILE));
      if (!Arrays.equals(library, build.library)) {
        throw isOfBuild(path, build) ? changed(path, Build.LIBRARY_FILE) : ofAnotherBuild(path);
      }
      ChannelLibrary.load(path.resolve(Build.LIBRARY_FILE), library);
      String digest = ChannelLibrary.sha256(list);
      if (!build.signer.hasSigned(list, digest, Files.readAllBytes(path.resolve("digests.sig")))) {
        throw refusal(path, "digests.txt is not signed by the key that host.jar pins. [GEN504]");
      }
      return new EnclaveFolder(path, list, digest, build.name);
    } catch (IOException | GeneralSecurityException e) {
      throw refusal(path, e + ".");
    }
  }

  /**
   * Gramine reads its manifest, which decides what runs, only after the launcher has checked it.
   */
  void requireSameManifest() {
    if (backend == Backend.PROCESS) {
      return;
    }
    String name = MANIFEST + (backend == Backend.SGX ? ".sgx" : "");
    try {
      if (!isListed(name, Files.readAllBytes(path.resolve(name)))) {
        throw Build.gone(path + " was replaced while the enclave started", null);
      }
    } catch (IOException e) {
      throw Build.gone(path + " was deleted while the enclave started", e);
    }
  }

  /** Of the folders that the property lists, the one that has this build. */
  static @Nullable String fromProperty(Build build) {
    String given = System.getProperty(PROPERTY);
    if (given == null || !given.contains(File.pathSeparator)) {
      return given;
    }
    for (String folder : given.split(File.pathSeparator, -1)) {
      try {
        if (isOfBuild(Paths.get(folder), build)) {
          return folder;
        }
      } catch (IOException notThisOne) {
        // Reported below, if no other fits either.
      }
    }
    throw new EnclaveException(
        "None of the folders in -D"
            + PROPERTY
            + "="
            + given
            + " belongs to this host.jar: its build is gone, or is not listed. List each enclave's"
            + " folder, and restart a host whose folder was replaced. [GEN501]");
  }

  private static Path locate(Class<?> proxy, @Nullable String given) {
    Path path;
    try {
      path =
          given != null
              ? Paths.get(given).toAbsolutePath()
              : besideCode(
                  Paths.get(proxy.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (NoSuchFileException e) {
      throw Build.gone(e.getFile() + " was deleted or moved", e);
    } catch (IOException | URISyntaxException | RuntimeException e) {
      throw new EnclaveException(
          "The enclave cannot be found. Set -D" + PROPERTY + "=DIR. [GEN501]", e);
    }
    if (!Files.exists(path.resolve("enclave.jar"))) {
      throw new EnclaveException(
          "There is no enclave.jar in "
              + path
              + ", so this host's build is gone or elsewhere. Keep host.jar in the folder that"
              + " genet partition wrote, or name that folder"
              + " with -D"
              + PROPERTY
              + "=DIR. [GEN501]");
    }
    return path;
  }

  private static Path besideCode(Path hostJar) throws IOException {
    return Objects.requireNonNull(hostJar.toRealPath().getParent());
  }

  private boolean isListed(String name, byte[] bytes) {
    return list.contains('\n' + ChannelLibrary.sha256(bytes) + "  " + name + '\n');
  }

  private byte[] readListed(String name) throws IOException {
    byte[] bytes = Files.readAllBytes(path.resolve(name));
    if (!isListed(name, bytes)) {
      throw changed(path, name);
    }
    return bytes;
  }

  private static boolean isOfBuild(Path folder, Build build) throws IOException {
    return Files.readAllLines(folder.resolve(Build.NAME_FILE)).contains(build.name);
  }

  private static EnclaveException ofAnotherBuild(Path path) {
    return Build.gone(path + " holds another build than the one that host.jar came from", null);
  }

  private static EnclaveException changed(Path path, String name) {
    return refusal(path, name + " has changed since it was signed. [GEN504]");
  }

  private static EnclaveException refusal(Path path, String reason) {
    return new EnclaveException("The enclave in " + path + " did not start: " + reason + REMEDY);
  }
}
