package dev.genet.internal.partitioner.sign;

import dev.genet.internal.host.Launch;
import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.RSAKeyGenParameterSpec;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** The key that signs when the user names none. It is made once for each user. */
final class DevelopmentKey {
  private static final X500Name SUBJECT = new X500Name("CN=Genet development key");
  private static final int BITS = 3072;

  private DevelopmentKey() {}

  static SigningKey load() {
    Path file = location();
    try {
      if (!Files.exists(file)) {
        create(file);
      }
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new BadInputException(
          file,
          "cannot be made ("
              + e
              + "). Set XDG_CONFIG_HOME to a writable folder, or sign with a keystore.");
    }
    try (PEMParser parser = new PEMParser(Files.newBufferedReader(file))) {
      if (parser.readObject() instanceof PrivateKeyInfo key
          && parser.readObject() instanceof X509CertificateHolder certificate) {
        return new SigningKey(
            new JcaPEMKeyConverter().getPrivateKey(key),
            List.of(new JcaX509CertificateConverter().getCertificate(certificate)),
            true);
      }
      throw new IOException("no key and certificate");
    } catch (IOException | GeneralSecurityException | IllegalStateException e) {
      throw new BadInputException(
          file,
          "cannot be read ("
              + e.getMessage()
              + "). Restore it, or remove it to get a new development key.");
    }
  }

  private static Path location() {
    return Launch.configurationFolder().resolve("development-key.pem");
  }

  @SuppressWarnings("JavaUtilDate")
  private static void create(Path file)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(BITS);
    KeyPair pair = generator.generateKeyPair();
    X509CertificateHolder certificate =
        new JcaX509v3CertificateBuilder(
                SUBJECT,
                BigInteger.ONE,
                new Date(0),
                Date.from(Instant.parse("9999-12-31T23:59:59Z")),
                SUBJECT,
                pair.getPublic())
            .build(new JcaContentSignerBuilder("SHA256withRSA").build(pair.getPrivate()));

    writeOnce(file, new JcaPKCS8Generator(pair.getPrivate(), null), certificate);
  }

  /** The file of the key that signs for SGX. The CPU insists on its size and exponent. */
  static Path forSgx() {
    Path file = location().resolveSibling("development-sgx-key.pem");
    try {
      if (!Files.exists(file)) {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(new RSAKeyGenParameterSpec(BITS, RSAKeyGenParameterSpec.F0));
        writeOnce(file, new JcaPKCS8Generator(generator.generateKeyPair().getPrivate(), null));
      }
      return file;
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException(
          file,
          "cannot be made ("
              + e
              + "). Set XDG_CONFIG_HOME to a writable folder, or name an SGX key.");
    }
  }

  private static void writeOnce(Path file, Object... contents) throws IOException {
    // A temporary file is readable by its owner alone.
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "key", null);
    try {
      try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(draft))) {
        for (Object part : contents) {
          writer.writeObject(part);
        }
      }
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException anotherBuildWasFirst) {
      // Both go on with that one's key.
    } finally {
      Files.delete(draft);
    }
  }
}
