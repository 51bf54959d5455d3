package dev.genet.internal.host;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The key that host.jar pins. */
final class Signer {
  /** RFC 8017, section 9.2: what comes before a SHA-256 digest. */
  private static final String DIGEST_INFO = "3031300d060960864801650304020105000420";

  private final byte[] certificate;
  private final @Nullable String rsaKey;

  /** {@code rsaKey} is as in {@link Build#RSA_KEY}, or null for an elliptic key. */
  Signer(byte[] certificate, @Nullable String rsaKey) {
    this.certificate = certificate;
    this.rsaKey = rsaKey;
  }

  /** {@code digest} is the SHA-256 of {@code signed}, in hexadecimal. */
  boolean hasSigned(byte[] signed, String digest, byte[] untrustedSignature)
      throws GeneralSecurityException {
    if (rsaKey != null) {
      return isRsaSignature(untrustedSignature, digest, rsaKey.split(" ", -1));
    }
    Signature check = Signature.getInstance("SHA256withECDSA");
    check.initVerify(
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(certificate))
            .getPublicKey());
    check.update(signed);
    try {
      return check.verify(untrustedSignature);
    } catch (SignatureException malformed) {
      return false;
    }
  }

  /**
   * Encodes what is expected and compares, so nothing is parsed. Loading the JDK's certificates and
   * providers would take a fifth of the start.
   */
  private static boolean isRsaSignature(byte[] untrusted, String digest, String[] key) {
    BigInteger modulus = new BigInteger(key[0], 16);
    int bytes = (modulus.bitLength() + 7) / 8;
    BigInteger signature = new BigInteger(1, untrusted);
    char[] padding =
        new char[2 * bytes - "000100".length() - DIGEST_INFO.length() - digest.length()];
    Arrays.fill(padding, 'f');
    BigInteger expected =
        new BigInteger("0001" + new String(padding) + "00" + DIGEST_INFO + digest, 16);
    return untrusted.length == bytes
        && signature.compareTo(modulus) < 0
        && signature.modPow(new BigInteger(key[1], 16), modulus).equals(expected);
  }
}
