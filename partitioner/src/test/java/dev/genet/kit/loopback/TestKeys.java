package dev.genet.kit.loopback;

import dev.genet.internal.partitioner.sign.SigningKey;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** New keys, each with its certificate and that of its issuer. */
public final class TestKeys {
  private TestKeys() {}

  /** {@code algorithm} is RSA or EC. */
  public static SigningKey of(String algorithm) {
    try {
      KeyPair issuer = KeyPairGenerator.getInstance("EC").generateKeyPair();
      KeyPair own = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
      return new SigningKey(
          own.getPrivate(),
          List.of(
              certify("CN=Signer with a longer name", own, issuer),
              certify("CN=Issuer", issuer, issuer)),
          false);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new AssertionError(e);
    }
  }

  private static X509Certificate certify(String subject, KeyPair own, KeyPair issuer)
      throws GeneralSecurityException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(
            new JcaX509v3CertificateBuilder(
                    new X500Name("CN=Issuer"),
                    BigInteger.valueOf(200L + subject.length()),
                    Date.from(Instant.EPOCH),
                    Date.from(Instant.parse("2999-01-01T00:00:00Z")),
                    new X500Name(subject),
                    own.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(issuer.getPrivate())));
  }
}
