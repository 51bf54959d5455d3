package dev.genet.internal.partitioner.sign;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.wire.Bytes;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/**
 * A private key with its certificates, the signer's first.
 *
 * @param development whether Genet made it, so that it vouches for nobody
 */
public record SigningKey(PrivateKey key, List<X509Certificate> chain, boolean development) {
  boolean isElliptic() {
    return key.getAlgorithm().equals("EC");
  }

  public byte[] sign(byte[] data) {
    try {

      Signature signature =
          isElliptic() ? DeterministicEcdsa.signature() : Signature.getInstance("SHA256withRSA");
      signature.initSign(key);
      signature.update(data);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new BadInputException(
          "",
          "The signing key cannot sign (" + e.getMessage() + "). Use an RSA or EC key. [GEN420]");
    }
  }

  public byte[] certificate() {
    return encoded(chain.get(0));
  }

  public List<byte[]> certificates() {
    return chain.stream().map(SigningKey::encoded).toList();
  }

  private static byte[] encoded(X509Certificate certificate) {
    try {
      return certificate.getEncoded();
    } catch (CertificateEncodingException e) {
      throw new IllegalStateException(e);
    }
  }

  public String subject() {
    return chain.get(0).getSubjectX500Principal().getName();
  }

  public String fingerprint() {
    return Bytes.sha256(certificate());
  }

  /**
   * The same bytes in each build (RFC 6979), since SGX measures enclave.jar with its signature. In
   * a class of its own, so that an RSA key does not load the provider.
   */
  private static final class DeterministicEcdsa {
    static Signature signature() throws GeneralSecurityException {
      return Signature.getInstance("SHA256withECDDSA", new BouncyCastleProvider());
    }
  }

  /** The default would print the private key. */
  @Override
  public String toString() {
    return subject();
  }
}
