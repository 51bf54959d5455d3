package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.util.Base64;
import java.util.HexFormat;

/**
 * Brings lists and chains from the forms in which they are served into one. What is none of those
 * gives an {@link IllegalArgumentException}, so that it is not taken for a forgery.
 */
final class Pem {
  private static final String BEGIN = "-----BEGIN";

  private Pem() {}

  /** Intel serves PEM or DER, and its caching service DER in hexadecimal. */
  static String ofCrl(byte[] served) {
    try {
      String text = TextFiles.decode(served, UTF_8).trim();
      String digits = text.replaceAll("\\s", "");
      byte[] encoded =
          digits.matches("\\p{XDigit}++")
              ? HexFormat.of().parseHex(digits)
              : text.contains(BEGIN) ? text.getBytes(UTF_8) : served;
      return "-----BEGIN X509 CRL-----\n%s\n-----END X509 CRL-----\n"
          .formatted(Base64.getMimeEncoder().encodeToString(derOfCrl(encoded)));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalArgumentException("a revocation list is not PEM, DER or hexadecimal", e);
    }
  }

  static byte[] derOfCrl(byte[] pemOrDer) throws GeneralSecurityException {
    return ((X509CRL)
            CertificateFactory.getInstance("X.509").generateCRL(new ByteArrayInputStream(pemOrDer)))
        .getEncoded();
  }

  /** It comes URL-encoded in a header, whose name may have been saved with it. */
  static String ofChain(String served) {
    String problem = "a chain is not certificates in PEM, plain or URL-encoded";
    try {
      // A plus is one of Base64's digits here, and no space.
      String encoded = served.substring(Math.max(0, served.indexOf(BEGIN))).replace("+", "%2B");
      String pem = URLDecoder.decode(encoded, UTF_8).trim() + "\n";
      if (!CertificateFactory.getInstance("X.509")
          .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
          .isEmpty()) {
        return pem;
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalArgumentException(problem, e);
    }
    throw new IllegalArgumentException(problem);
  }
}
