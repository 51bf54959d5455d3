package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Bytes;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An output folder whose list of digests is signed by the key that host.jar pins. */
final class EnclaveFolder {
  private static final String PROPERTY = "genet.enclave";
  private static final String LIBRARY = "runtime/genet/libgenet.so";
  private static final String LAUNCHER = "runtime/genet/launcher";
  private static final String POLICY = "runtime/genet/jail.txt";
  private static final String REMEDY = " Restore the folder, or run genet partition again.";

  final Path path;

  /** The launcher believes the list only if it has this digest. */
  final String listDigest;

  final Backend backend;
  private final String policy;

  private EnclaveFolder(Path path, String listDigest, String policy) {
    this.path = path;
    this.listDigest = listDigest;
    this.policy = policy;
    for (Backend known : Backend.values()) {
      if (grants("backend " + known)) {
        backend = known;
        return;
      }
    }
    throw refusal(path, POLICY + " names no back end.");
  }

  boolean grants(String line) {
    return policy.contains('\n' + line + '\n');
  }

  /** Checks the list and the files that are used before the launcher checks the rest. */
  static EnclaveFolder open(Class<?> proxy, @Nullable String given, byte[] pinnedSigner) {
    Path path = locate(proxy, given);
    try {
      byte[] list = Files.readAllBytes(path.resolve("digests.txt"));
      if (!isSigned(list, Files.readAllBytes(path.resolve("digests.sig")), pinnedSigner)) {
        throw refusal(path, "digests.txt is not signed by the key that host.jar pins.");
      }
      String lines = new String(list, UTF_8);
      byte[] library = readListed(path, LIBRARY, lines);
      readListed(path, LAUNCHER, lines);
      ChannelLibrary.load(path.resolve(LIBRARY), library);
      return new EnclaveFolder(
          path, Bytes.sha256(list), new String(readListed(path, POLICY, lines), UTF_8));
    } catch (IOException | GeneralSecurityException e) {
      throw refusal(path, e + ".");
    }
  }

  /** Of the folders that the property lists, the one whose enclave has this table. */
  static @Nullable String fromProperty(byte[] table) {
    String given = System.getProperty(PROPERTY);
    if (given == null || !given.contains(File.pathSeparator)) {
      return given;
    }
    for (String folder : given.split(File.pathSeparator, -1)) {
      try {
        URL theirs =
            new URL("jar:" + Paths.get(folder, "enclave.jar").toUri() + "!/" + Boundary.RESOURCE);
        if (Arrays.equals(Bytes.read(theirs), table)) {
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
            + " belongs to this host.jar. List each enclave's folder.");
  }

  Path launcher() {
    return path.resolve(LAUNCHER);
  }

  private static Path locate(Class<?> proxy, @Nullable String given) {
    Path path;
    try {
      path =
          given != null
              ? Paths.get(given).toAbsolutePath()
              : besideCode(
                  Paths.get(proxy.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (IOException | URISyntaxException | RuntimeException e) {
      throw new EnclaveException("The enclave cannot be found. Set -D" + PROPERTY + "=DIR.", e);
    }
    if (!Files.exists(path.resolve("enclave.jar"))) {
      throw new EnclaveException(
          "There is no enclave.jar in "
              + path
              + ". Keep host.jar in the folder that genet partition wrote, or name that folder"
              + " with -D"
              + PROPERTY
              + "=DIR.");
    }
    return path;
  }

  private static Path besideCode(Path hostJar) throws IOException {
    return Objects.requireNonNull(hostJar.toRealPath().getParent());
  }

  private static boolean isSigned(byte[] list, byte[] signature, byte[] signer)
      throws GeneralSecurityException {
    PublicKey key =
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(signer))
            .getPublicKey();
    Signature check =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    check.initVerify(key);
    check.update(list);
    try {
      return check.verify(signature);
    } catch (SignatureException malformed) {
      return false;
    }
  }

  private static byte[] readListed(Path folder, String name, String list) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(name));
    if (!list.contains('\n' + Bytes.sha256(bytes) + "  " + name + '\n')) {
      throw refusal(folder, name + " has changed since it was signed.");
    }
    return bytes;
  }

  private static EnclaveException refusal(Path path, String reason) {
    return new EnclaveException("The enclave in " + path + " did not start: " + reason + REMEDY);
  }
}
