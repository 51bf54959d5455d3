package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** The certificates below one pinned root. Each kind has a fixed depth and a name of its own. */
final class Hierarchy {
  private static final String ROOT = "Intel SGX Root CA";

  private final String rootKeyDigest;
  private final String rootCrl;
  private final Periods periods;

  Hierarchy(String rootKeyDigest, String rootCrl, Periods periods) {
    this.rootKeyDigest = rootKeyDigest;
    this.rootCrl = rootCrl;
    this.periods = periods;
  }

  X509Certificate platform(String chain, String pckCrl) {
    List<X509Certificate> path =
        verified(
            "the quote's PCK chain",
            chain,
            List.of("Intel SGX PCK Certificate", "Intel SGX PCK (Platform|Processor) CA", ROOT));
    requireUnrevoked("the PCK certificate", path.get(0), path.get(1), "the PCK CRL", pckCrl);
    return path.get(0);
  }

  X509Certificate signerOf(String statement, String chain) {
    return verified("the chain of " + statement, chain, List.of("Intel SGX TCB Signing", ROOT))
        .get(0);
  }

  private List<X509Certificate> verified(String what, String chain, List<String> names) {
    List<X509Certificate> path;
    try {
      path =
          CertificateFactory.getInstance("X.509").generateCertificates(streamOf(chain)).stream()
              .map(X509Certificate.class::cast)
              .toList();
      require(
          path.size() == names.size(),
          "There are %d certificates in %s, and not %d."
              .formatted(path.size(), what, names.size()));
      // Intel has reissued its root, so only the key is pinned.
      byte[] rootKey = path.get(path.size() - 1).getPublicKey().getEncoded();
      require(
          DigestUtils.sha256Hex(rootKey).equals(rootKeyDigest),
          "The root of " + what + " is not Intel's.");
      for (int i = path.size() - 1; i >= 0; i--) {
        requireIssued(what, path.get(i), path.get(Math.min(i + 1, path.size() - 1)), names.get(i));
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new QuoteRefusedException("A certificate of " + what + " is malformed or forged.");
    }
    X509Certificate belowRoot = path.get(path.size() - 2);
    requireUnrevoked(
        nameOf(belowRoot), belowRoot, path.get(path.size() - 1), "the root CRL", rootCrl);
    return path;
  }

  private void requireIssued(
      String what, X509Certificate certificate, X509Certificate issuer, String name)
      throws GeneralSecurityException {
    certificate.verify(issuer.getPublicKey());
    require(
        certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
            && issuer.getBasicConstraints() >= 0
            && !certificate.hasUnsupportedCriticalExtension()
            && nameOf(certificate).matches(name),
        nameOf(certificate) + " has no such place in " + what + ".");
    periods.add(
        "the certificate " + nameOf(certificate),
        certificate.getNotBefore().toInstant(),
        certificate.getNotAfter().toInstant());
  }

  private void requireUnrevoked(
      String what, X509Certificate certificate, X509Certificate issuer, String list, String pem) {
    String refusal =
        "%s did not issue %s, or it is damaged. Get the collateral of this quote's platform."
            .formatted(nameOf(issuer), list);
    X509CRL crl;
    try {
      crl = (X509CRL) CertificateFactory.getInstance("X.509").generateCRL(streamOf(pem));
      crl.verify(issuer.getPublicKey());
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new QuoteRefusedException(refusal);
    }
    require(
        crl.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
            && crl.getNextUpdate() != null
            && !crl.hasUnsupportedCriticalExtension(),
        refusal);
    require(!crl.isRevoked(certificate), "Intel has revoked " + what + ".");
    periods.add(list, crl.getThisUpdate().toInstant(), crl.getNextUpdate().toInstant());
  }

  private static String nameOf(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().getName().replaceFirst("(.*,)?CN=([^,]*).*", "$2");
  }

  private static InputStream streamOf(String pem) {
    return new ByteArrayInputStream(pem.strip().getBytes(ISO_8859_1));
  }
}
