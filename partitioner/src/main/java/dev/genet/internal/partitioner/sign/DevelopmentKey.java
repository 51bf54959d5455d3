package dev.genet.internal.partitioner.sign;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Objects;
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
    String config = System.getenv("XDG_CONFIG_HOME");
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    Path base =
        config != null && config.startsWith("/") ? Path.of(config) : Path.of(home, ".config");
    return base.resolve("genet/development-key.pem");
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

    // A temporary file is readable by its owner alone.
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "key", null);
    try {
      try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(draft))) {
        writer.writeObject(new JcaPKCS8Generator(pair.getPrivate(), null));
        writer.writeObject(certificate);
      }
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException anotherBuildWasFirst) {
      // Both go on with that one's key.
    } finally {
      Files.delete(draft);
    }
  }
}
