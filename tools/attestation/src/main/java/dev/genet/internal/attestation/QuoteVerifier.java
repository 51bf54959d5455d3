package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.util.Arrays;

/** Follows the signatures from a root to an enclave's report, offline. */
public final class QuoteVerifier {
  /** By the SHA-256 of its root's SubjectPublicKeyInfo. */
  public static final QuoteVerifier INTEL =
      new QuoteVerifier("a0af031289f5d5d4132f9186068a7fc13628633ba235777472e29b6b6c67a49e");

  private final String rootKeyDigest;

  /** The bodies that Intel signed. */
  private record Statements(JsonObject tcbInfo, JsonObject qeIdentity) {
    Evaluation evaluation() {
      return Evaluation.of(tcbInfo, qeIdentity);
    }
  }

  QuoteVerifier(String rootKeyDigest) {
    this.rootKeyDigest = rootKeyDigest;
  }

  public static byte[] readQuote(Path file) {
    return Collateral.bytesOf(file);
  }

  /** Throws {@link QuoteRefusedException} unless the quote is genuine at that instant. */
  public Attestation verify(byte[] untrustedQuote, Collateral untrusted, Instant at) {
    Quote quote = Quote.parse(untrustedQuote);
    Periods periods = new Periods(at);
    X509Certificate pck = new Hierarchy(rootKeyDigest, periods).platform(quote.pckChain, untrusted);
    Report quoting = requireSignatures(quote, pck);
    return inKnownForm(
        () -> {
          Statements statements = open(untrusted, periods);
          TcbLevel platform = TcbLevel.ofPlatform(statements.tcbInfo(), Platform.of(pck));
          TcbLevel quotingLevel = TcbLevel.ofQuotingEnclave(statements.qeIdentity(), quoting);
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
                  .toList(),
              statements.evaluation().fmspc(),
              statements.evaluation().number());
        });
  }

  /** Which collateral the quote needs. That does not show that the quote is genuine. */
  public PlatformKind platformOf(byte[] untrustedQuote) {
    String chain = Quote.parse(untrustedQuote).pckChain;
    return inKnownForm(() -> new Hierarchy(rootKeyDigest, unchecked()).kindOf(chain));
  }

  /** Throws {@link QuoteRefusedException} unless Intel signed it, however long ago. */
  public Evaluation evaluationOf(Collateral untrusted) {
    return inKnownForm(() -> open(untrusted, unchecked()).evaluation());
  }

  /** Throws unless Intel signed all of it for that platform, and it is valid at that instant. */
  Instant expiryOf(Collateral untrusted, String pckCrlChain, PlatformKind platform, Instant at) {
    Periods periods = new Periods(at);
    PlatformKind served =
        new PlatformKind(
            inKnownForm(() -> open(untrusted, periods).evaluation()).fmspc(),
            new Hierarchy(rootKeyDigest, periods).issuerOfPckCrl(pckCrlChain, untrusted));
    require(
        served.equals(platform),
        "The service gave the collateral of FMSPC %s and the %s CA. Ask another."
            .formatted(served.fmspc(), served.ca()));
    periods.requireAllValid();
    return periods.firstEnd();
  }

  private static Periods unchecked() {
    return new Periods(Instant.EPOCH);
  }

  private static <T> T inKnownForm(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (JsonParseException
        | IllegalArgumentException
        | IllegalStateException
        | DateTimeException e) {
      throw new QuoteRefusedException(
          "Intel's collateral has a form that this Genet does not know ("
              + e.getMessage()
              + "). Upgrade Genet.");
    }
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

  private Statements open(Collateral untrusted, Periods periods) {
    return new Statements(
        open("the TCB info", untrusted.tcbInfo(), untrusted, periods),
        open("the QE identity", untrusted.qeIdentity(), untrusted, periods));
  }

  private JsonObject open(
      String what, Collateral.Statement statement, Collateral lists, Periods periods) {
    X509Certificate signer =
        new Hierarchy(rootKeyDigest, periods).signerOf(what, statement.chain(), lists);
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
