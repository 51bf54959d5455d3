package dev.genet.internal.partitioner.sign;

import dev.genet.internal.host.Launch;
import dev.genet.internal.model.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The key that signs when the user names none. It is made once for each user. */
final class DevelopmentKey {
  private DevelopmentKey() {}

  static SigningKey load() {
    Path file = location();
    try {
      if (!Files.exists(file)) {
        NewKeys.withCertificate(file);
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException(
          file,
          "cannot be made ("
              + e
              + "). Set XDG_CONFIG_HOME to a writable folder, or sign with a keystore. [GEN401]");
    }
    try {
      String pem = Files.readString(file);
      return new SigningKey(
          KeyFactory.getInstance("RSA")
              .generatePrivate(new PKCS8EncodedKeySpec(block(pem, "PRIVATE KEY"))),
          List.of(
              (X509Certificate)
                  CertificateFactory.getInstance("X.509")
                      .generateCertificate(new ByteArrayInputStream(block(pem, "CERTIFICATE")))),
          true);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new BadInputException(
          file,
          "cannot be read ("
              + e.getMessage()
              + "). Restore it, or remove it to get a new development key. [GEN401]");
    }
  }

  static Path location() {
    return Launch.configurationFolder().resolve("development-key.pem");
  }

  /** With the JDK alone, since each build reads it, and Bouncy Castle is slow to load. */
  private static byte[] block(String pem, String label) throws IOException {
    Matcher block = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END").matcher(pem);
    if (!block.find()) {
      throw new IOException("no key and certificate");
    }
    return Base64.getMimeDecoder().decode(block.group(1));
  }

  /** The file of the key that signs for SGX. */
  static Path forSgx() {
    Path file = location().resolveSibling("development-sgx-key.pem");
    try {
      if (!Files.exists(file)) {
        NewKeys.forSgx(file);
      }
      return file;
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException(
          file,
          "cannot be made ("
              + e
              + "). Set XDG_CONFIG_HOME to a writable folder, or name an SGX key. [GEN401]");
    }
  }
}
