package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A client of version 4 of Intel's Provisioning Certification Service, or of a cache that has its
 * API. The service is not trusted, since Intel signs all that it gives.
 *
 * @param address ends in a slash
 */
public record CollateralService(URI address, URI rootCrl) {
  public static final String INTEL = "https://api.trustedservices.intel.com/sgx/certification/v4/";

  private static final URI INTELS_ROOT_CRL =
      URI.create("https://certificates.trustedservices.intel.com/IntelSGXRootCA.der");
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final Map<Integer, String> ADVICE =
      Map.of(
          404, "Check the address, and the FMSPC.",
          429, "Try again later.",
          500, "Try again later.",
          502, "Try again later.",
          503, "Try again later.");

  /** Intel publishes a new evaluation as early first, and gives operators time to catch up. */
  public enum Update {
    standard,
    early
  }

  /** Collateral that Intel signed for the platform, and that is valid. */
  public record Download(Collateral collateral, Evaluation evaluation, Instant expiry) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Answer(URI source, byte[] body, HttpURLConnection connection) {
    String crl() {
      return Collateral.parse(source, () -> Pem.ofCrl(body));
    }

    String chainIn(String... headers) {
      String chain =
          Stream.of(headers)
              .map(connection::getHeaderField)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          source,
                          "answered without the header "
                              + headers[0]
                              + ". Check the address. [GEN812]"));
      return Collateral.parse(source, () -> Pem.ofChain(chain));
    }

    Collateral.Statement statement(String name, String... chainHeaders) {
      String chain = chainIn(chainHeaders);
      return Collateral.parse(
          source, () -> Collateral.Statement.of(new String(body, UTF_8), name, chain));
    }
  }

  /** Intel keeps its root's list elsewhere. A cache has it too, so no other host is asked. */
  public static URI usualRootCrl(URI address) {
    return address.getHost().toLowerCase(Locale.ROOT).equals(URI.create(INTEL).getHost())
        ? INTELS_ROOT_CRL
        : address.resolve("rootcacrl");
  }

  /** Throws {@link QuoteRefusedException} if no quote could be verified with what was served. */
  public Download fetch(PlatformKind platform, Update update, QuoteVerifier verifier, Instant at) {
    Collateral.Statement tcbInfo =
        get(address.resolve("tcb?fmspc=" + platform.fmspc() + "&update=" + update))
            .statement("tcbInfo", "TCB-Info-Issuer-Chain", "SGX-TCB-Info-Issuer-Chain");
    Collateral.Statement qeIdentity =
        get(address.resolve("qe/identity?update=" + update))
            .statement("enclaveIdentity", "SGX-Enclave-Identity-Issuer-Chain");
    Answer pckCrl = get(address.resolve("pckcrl?ca=" + platform.ca() + "&encoding=der"));
    Collateral collateral = new Collateral(get(rootCrl).crl(), pckCrl.crl(), tcbInfo, qeIdentity);
    Instant expiry =
        verifier.expiryOf(collateral, pckCrl.chainIn("SGX-PCK-CRL-Issuer-Chain"), platform, at);
    return new Download(collateral, verifier.evaluationOf(collateral), expiry);
  }

  private static Answer get(URI source) {
    try {
      HttpURLConnection connection = (HttpURLConnection) source.toURL().openConnection();
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setInstanceFollowRedirects(false);
      connection.setRequestProperty("Accept", "*/*");
      int status = connection.getResponseCode();
      if (status != HttpURLConnection.HTTP_OK) {
        throw new BadInputException(
            source,
            "answered with status "
                + status
                + ". "
                + ADVICE.getOrDefault(status, "Check the address.")
                + " [GEN812]");
      }
      try (InputStream body = connection.getInputStream()) {
        return new Answer(source, Collateral.bytesOf(source, body), connection);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          source,
          "gave no answer (" + e + "). Check the address, the proxy and the trust store. [GEN812]");
    }
  }
}
