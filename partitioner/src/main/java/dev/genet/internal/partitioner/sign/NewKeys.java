package dev.genet.internal.partitioner.sign;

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
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Makes the development keys. */
final class NewKeys {
  private static final X500Name SUBJECT = new X500Name("CN=Genet development key");
  private static final int BITS = 3072;

  private NewKeys() {}

  @SuppressWarnings("JavaUtilDate")
  static void withCertificate(Path file) throws IOException, GeneralSecurityException {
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
            .build(signerWith(pair));

    writeOnce(file, new JcaPKCS8Generator(pair.getPrivate(), null), certificate);
  }

  /** The CPU insists on the size and the exponent. */
  static void forSgx(Path file) throws IOException, GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(new RSAKeyGenParameterSpec(BITS, RSAKeyGenParameterSpec.F0));
    writeOnce(file, new JcaPKCS8Generator(generator.generateKeyPair().getPrivate(), null));
  }

  private static ContentSigner signerWith(KeyPair pair) throws GeneralSecurityException {
    try {
      return new JcaContentSignerBuilder("SHA256withRSA").build(pair.getPrivate());
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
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
