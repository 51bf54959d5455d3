package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.util.Arrays;

/** Follows the signatures from a root to an enclave's report, offline. */
public final class QuoteVerifier {
  /** By the SHA-256 of its root's SubjectPublicKeyInfo. */
  public static final QuoteVerifier INTEL =
      new QuoteVerifier("a0af031289f5d5d4132f9186068a7fc13628633ba235777472e29b6b6c67a49e");

  private final String rootKeyDigest;

  QuoteVerifier(String rootKeyDigest) {
    this.rootKeyDigest = rootKeyDigest;
  }

  public static byte[] readQuote(Path file) {
    Collateral.requireSmall(file);
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  /** Throws {@link QuoteRefusedException} unless the quote is genuine at that instant. */
  public Attestation verify(byte[] untrustedQuote, Collateral untrusted, Instant at) {
    Quote quote = Quote.parse(untrustedQuote);
    Periods periods = new Periods(at);
    Hierarchy hierarchy = new Hierarchy(rootKeyDigest, untrusted.rootCrl(), periods);
    X509Certificate pck = hierarchy.platform(quote.pckChain, untrusted.pckCrl());
    Report quoting = requireSignatures(quote, pck);
    TcbLevel platform;
    TcbLevel quotingLevel;
    try {
      platform =
          TcbLevel.ofPlatform(
              open("the TCB info", untrusted.tcbInfo(), hierarchy, periods), Platform.of(pck));
      quotingLevel =
          TcbLevel.ofQuotingEnclave(
              open("the QE identity", untrusted.qeIdentity(), hierarchy, periods), quoting);
    } catch (JsonParseException
        | IllegalArgumentException
        | IllegalStateException
        | DateTimeException e) {
      throw new QuoteRefusedException(
          "Intel's collateral has a form that this Genet does not know ("
              + e.getMessage()
              + "). Upgrade Genet.");
    }
    periods.requireAllValid();
    TcbStatus status = platform.status().withQuotingEnclave(quotingLevel.status());
    require(
        status != TcbStatus.Revoked,
        "Intel has revoked the platform's TCB level. Update the platform.");
    return new Attestation(
        quote.enclave,
        status,
        Stream.concat(platform.advisories().stream(), quotingLevel.advisories().stream())
            .distinct()
            .sorted()
            .toList());
  }

  /** Returns the quoting enclave's report. */
  private static Report requireSignatures(Quote quote, X509Certificate pck) {
    require(
        P256.verifies(pck.getPublicKey(), quote.quotingReport, quote.quotingSignature),
        "The platform did not sign the quoting enclave's report.");
    Report quoting = Report.parse(quote.quotingReport);
    byte[] binding =
        DigestUtils.sha256(Arrays.concatenate(quote.attestationKey, quote.authenticationData));
    require(
        quoting.data().startsWith(HexFormat.of().formatHex(binding)),
        "The attestation key is not the quoting enclave's.");
    require(
        P256.verifies(quote.attestationKey, quote.signed, quote.signature),
        "The quote was changed after it was signed.");
    return quoting;
  }

  private static JsonObject open(
      String what, Collateral.Statement statement, Hierarchy hierarchy, Periods periods) {
    X509Certificate signer = hierarchy.signerOf(what, statement.chain());
    require(
        statement.signature().matches("\\p{XDigit}{128}")
            && P256.verifies(
                signer.getPublicKey(),
                statement.json().getBytes(UTF_8),
                HexFormat.of().parseHex(statement.signature())),
        "Intel did not sign " + what + " as it is. Download it again.");
    JsonObject body = JsonParser.parseString(statement.json()).getAsJsonObject();
    periods.add(
        what,
        Instant.parse(Json.text(body, "issueDate")),
        Instant.parse(Json.text(body, "nextUpdate")));
    return body;
  }
}
