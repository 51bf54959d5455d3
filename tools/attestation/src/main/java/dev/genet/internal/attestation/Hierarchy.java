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
  private static final String AUTHORITY = "Intel SGX PCK (Platform|Processor) CA";
  private static final String PCK_CRL = "the PCK CRL";

  private final String rootKeyDigest;
  private final Periods periods;

  Hierarchy(String rootKeyDigest, Periods periods) {
    this.rootKeyDigest = rootKeyDigest;
    this.periods = periods;
  }

  /** Needs no collateral, so the certificates may have been revoked. */
  PlatformKind kindOf(String pckChain) {
    List<X509Certificate> path = pckPath(pckChain);
    return new PlatformKind(Platform.of(path.get(0)).fmspc(), authorityOf(path.get(1)));
  }

  X509Certificate platform(String pckChain, Collateral lists) {
    List<X509Certificate> path = unrevokedByRoot(pckPath(pckChain), lists);
    require(
        !listOf(path.get(1), PCK_CRL, lists.pckCrl()).isRevoked(path.get(0)),
        "Intel has revoked the PCK certificate.");
    return path.get(0);
  }

  /** Checks the PCK CRL where there is no quote to name its issuer. */
  PlatformKind.Authority issuerOfPckCrl(String chain, Collateral lists) {
    X509Certificate issuer =
        unrevokedByRoot(verified("the chain of " + PCK_CRL, chain, List.of(AUTHORITY, ROOT)), lists)
            .get(0);
    listOf(issuer, PCK_CRL, lists.pckCrl());
    return authorityOf(issuer);
  }

  X509Certificate signerOf(String statement, String chain, Collateral lists) {
    List<String> names = List.of("Intel SGX TCB Signing", ROOT);
    return unrevokedByRoot(verified("the chain of " + statement, chain, names), lists).get(0);
  }

  private List<X509Certificate> pckPath(String chain) {
    return verified(
        "the quote's PCK chain", chain, List.of("Intel SGX PCK Certificate", AUTHORITY, ROOT));
  }

  private static PlatformKind.Authority authorityOf(X509Certificate issuer) {
    return nameOf(issuer).contains("Platform")
        ? PlatformKind.Authority.platform
        : PlatformKind.Authority.processor;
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
    return path;
  }

  private List<X509Certificate> unrevokedByRoot(List<X509Certificate> path, Collateral lists) {
    X509Certificate belowRoot = path.get(path.size() - 2);
    require(
        !listOf(path.get(path.size() - 1), "the root CRL", lists.rootCrl()).isRevoked(belowRoot),
        "Intel has revoked " + nameOf(belowRoot) + ".");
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

  private X509CRL listOf(X509Certificate issuer, String list, String pem) {
    String refusal =
        "%s did not issue %s, or it is damaged. Get this platform's with genet collateral."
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
    periods.add(list, crl.getThisUpdate().toInstant(), crl.getNextUpdate().toInstant());
    return crl;
  }

  private static String nameOf(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().getName().replaceFirst("(.*,)?CN=([^,]*).*", "$2");
  }

  private static InputStream streamOf(String pem) {
    return new ByteArrayInputStream(pem.strip().getBytes(ISO_8859_1));
  }
}
