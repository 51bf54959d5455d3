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
  public String algorithm() {
    return key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA";
  }

  public byte[] sign(byte[] data) {
    try {
      // The same bytes in each build (RFC 6979), since SGX measures enclave.jar with its signature.
      Signature signature =
          key.getAlgorithm().equals("EC")
              ? Signature.getInstance("SHA256withECDDSA", new BouncyCastleProvider())
              : Signature.getInstance(algorithm());
      signature.initSign(key);
      signature.update(data);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new BadInputException(
          "", "The signing key cannot sign (" + e.getMessage() + "). Use an RSA or EC key.");
    }
  }

  public byte[] certificate() {
    try {
      return chain.get(0).getEncoded();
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

  /** The default would print the private key. */
  @Override
  public String toString() {
    return subject();
  }
}
