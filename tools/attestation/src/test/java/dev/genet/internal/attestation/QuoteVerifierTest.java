package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What no real quote shows, under a root that the test makes. */
class QuoteVerifierTest {
  private static final String MRENCLAVE = "AA".repeat(32);
  private static final String MRSIGNER = "bb".repeat(32);

  private final Forge forge = new Forge();

  private void assertRefused(String... words) {
    assertThatThrownBy(forge::verify)
        .isInstanceOf(QuoteRefusedException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 0, 5, 8, UpToDate, ''",
    "2, 0, 9, 9, UpToDate, ''",
    "3, 15, 4, 8, SWHardeningNeeded, SA-1",
    "2, 9, 4, 8, SWHardeningNeeded, SA-1",
    "3, 16, 3, 8, ConfigurationNeeded, SA-2",
    "3, 0, 5, 7, OutOfDate, SA-0",
    "3, 0, 4, 6, OutOfDate, SA-0 SA-1",
    "2, 16, 3, 6, OutOfDateConfigurationNeeded, SA-0 SA-2"
  })
  void theLowestVersionDecides(
      int format, int component, int svn, byte quotingSvn, TcbStatus status, String advisories)
      throws Exception {
    forge.tcbVersion = format;
    forge.versions[component] = svn;
    forge.changeQuotingReport = report -> report[258] = quotingSvn;
    Attestation attestation = forge.verify();
    assertThat(attestation.status()).isEqualTo(status);
    assertThat(String.join(" ", attestation.advisories())).isEqualTo(advisories);
  }

  @ParameterizedTest
  @CsvSource({
    "2, 8, revoked",
    "1, 8, as old as that of the platform",
    "5, 4, revoked",
    "5, 3, of the quoting enclave"
  })
  void revokedAndUnknownLevels(int svn, byte quotingSvn, String words) {
    forge.versions[3] = svn;
    forge.changeQuotingReport = report -> report[258] = quotingSvn;
    assertRefused(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {Forge.PCK, Forge.AUTHORITY, Forge.SIGNER})
  void revokedCertificate(String name) {
    forge.revoked.add(name);
    assertRefused("has revoked", name.equals(Forge.PCK) ? "PCK certificate" : name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Forge.ROOT,
        Forge.PCK,
        Forge.AUTHORITY,
        Forge.SIGNER,
        "root CRL",
        "PCK CRL",
        "TCB info",
        "QE identity"
      })
  void eachItemHasItsPeriodAndItsSigner(String what) {
    forge.expired.add(what);
    assertRefused(what + " expired");
    forge.expired.clear();
    forge.early.add(what);
    assertRefused(what + " is not valid before");
    forge.early.clear();
    forge.signedByAStranger.add(what);
    assertRefused(what.startsWith("Intel") ? "forged" : what);
  }

  @ParameterizedTest
  @CsvSource({"quote, changed", "quoting report, did not sign"})
  void signedByAStranger(String what, String words) {
    forge.signedByAStranger.add(what);
    assertRefused(words);
  }

  @ParameterizedTest
  @CsvSource({
    "16, not Intel's quoting",
    "48, not Intel's quoting",
    "128, not Intel's quoting",
    "256, not Intel's quoting",
    "320, attestation key"
  })
  void anotherQuotingEnclave(int offset, String words) {
    forge.changeQuotingReport = report -> report[offset] ^= 2;
    assertRefused(words);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "00A0, 00A1, FMSPC 00a0",
        "'0000', '0001', another kind of platform",
        "SGX, TDX, not SGX's",
        "'version':3, 'version':4, not SGX's",
        "'tcbType':0, 'tcbType':1, not SGX's",
        "UpToDate, Splendid, Upgrade Genet",
        "'QE', 'QVE', not that of SGX's quoting enclave"
      })
  void collateralOfSomethingElse(String old, String changed, String words) {
    forge.changeTcbInfo = text -> text.replace(old, changed);
    forge.changeIdentity = forge.changeTcbInfo;
    assertRefused(words);
  }

  @Test
  void certificatesKeepToTheirJobs() {
    forge.signerName = Forge.AUTHORITY;
    assertRefused("has no such place");
    forge.signerName = Forge.SIGNER;
    forge.authorityIsCa = false;
    assertRefused("has no such place");
  }

  @Test
  void onlyIntelIsTrusted() {
    assertThatThrownBy(
            () -> QuoteVerifier.INTEL.verify(forge.quote(), forge.collateral(), Forge.NOW))
        .hasMessageContaining("is not Intel's");
  }

  @Test
  void policyNamesEachObjection() throws Exception {
    assertThat(
            new Policy(MRENCLAVE, MRSIGNER, 7, 3, 17, Set.of(), false).objectionsTo(forge.verify()))
        .isEmpty();
    forge.versions[0] = 4;
    forge.changeReport = report -> report[48] = 2;
    Attestation weak = forge.verify();
    List<String> objections =
        new Policy(MRSIGNER, MRENCLAVE, 8, 4, 18, Set.of(TcbStatus.OutOfDate), false)
            .objectionsTo(weak);
    assertThat(String.join("\n", objections))
        .containsSubsequence(
            "MRENCLAVE",
            "MRSIGNER",
            "product is 7",
            "version is 3",
            "number is 17, below 18",
            "debug",
            "--accept-tcb SWHardeningNeeded");
    assertThat(
            new Policy(null, MRSIGNER, null, 0, 0, Set.of(TcbStatus.SWHardeningNeeded), true)
                .objectionsTo(weak))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"17, 19, 17", "19, 18, 18"})
  void theOlderHalfOfTheCollateralGivesItsNumber(int tcbInfo, int qeIdentity, int number)
      throws Exception {
    forge.tcbEvaluation = tcbInfo;
    forge.qeEvaluation = qeIdentity;
    assertThat(forge.verify().tcbEvaluationDataNumber()).isEqualTo(number);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void laterVersionsSayTheSameAndEachOfTheirBytesCounts(int version) throws Exception {
    Attestation third = forge.verify();
    forge.quoteVersion = version;
    assertThat(forge.verify()).isEqualTo(third);
    assertThat(third.fmspc()).isEqualTo("00a0");

    byte[] quote = forge.quote();
    Collateral collateral = forge.collateral();
    for (int i = new String(quote, ISO_8859_1).indexOf("-----BEGIN") - 1; i >= 0; i--) {
      byte[] flipped = quote.clone();
      flipped[i] = (byte) (flipped[i] ^ (1 << (i % 8)));
      assertThatThrownBy(
              () -> forge.verifier().verify(flipped, collateral, Forge.NOW), "byte %d", i)
          .isInstanceOf(QuoteRefusedException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 6, 'version 3, 4 or 5'", "4, -127, TDX", "48, 2, no report of an SGX enclave"})
  void otherKindsOfQuoteAreNamed(int offset, byte value, String words) throws Exception {
    forge.quoteVersion = 5;
    byte[] quote = forge.quote();
    quote[offset] = value;
    assertThatThrownBy(() -> forge.verifier().platformOf(quote)).hasMessageContaining(words);
  }

  @Test
  void aMangledQuoteIsRefusedOrSaysTheSame() throws Exception {
    byte[] quote = forge.quote();
    Collateral collateral = forge.collateral();
    Attestation original = forge.verify();
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      byte[] mangled =
          Arrays.copyOf(
              quote, round % 9 == 0 ? 1 + random.nextInt(2 * quote.length) : quote.length);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        mangled[random.nextInt(mangled.length)] = (byte) random.nextInt(round % 2 == 0 ? 256 : 128);
      }
      try {
        assertThat(forge.verifier().verify(mangled, collateral, Forge.NOW)).isEqualTo(original);
      } catch (QuoteRefusedException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1400);
  }
}
