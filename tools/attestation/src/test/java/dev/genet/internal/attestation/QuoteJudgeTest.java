package dev.genet.internal.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A key service whose collateral is swapped while it runs, or between two runs. */
class QuoteJudgeTest {
  @TempDir Path folder;
  private final Forge forge = new Forge();
  private List<Collateral> given = List.of();

  private QuoteJudge started() {
    return new QuoteJudge(
        forge.verifier(),
        () -> given,
        new Policy("aa".repeat(32), null, null, 0, 0, Set.of(), false),
        new EvaluationFloor(folder.resolve("record")));
  }

  private Collateral numbered(int tcbInfo, int qeIdentity) throws Exception {
    forge.tcbEvaluation = tcbInfo;
    forge.qeEvaluation = qeIdentity;
    return forge.collateral();
  }

  private void assertAccepts(QuoteJudge judge, Collateral... collaterals) throws Exception {
    given = List.of(collaterals);
    assertThat(judge.accept(forge.quote(), Forge.NOW).product()).isEqualTo(7);
  }

  private void assertRefuses(QuoteJudge judge, String words, Collateral... collaterals) {
    given = List.of(collaterals);
    assertThatThrownBy(() -> judge.accept(forge.quote(), Forge.NOW))
        .isInstanceOf(QuoteRefusedException.class)
        .hasMessageContaining(words);
  }

  @Test
  void neverGoesBackInEitherHalf() throws Exception {
    QuoteJudge judge = started();
    assertAccepts(judge, numbered(17, 17));
    assertAccepts(judge, numbered(18, 17));
    assertRefuses(judge, "has seen 18 (TCB info) and 17", numbered(17, 17));
    assertAccepts(judge, numbered(18, 18));
    assertRefuses(judge, "has seen 18.", numbered(18, 17));
    assertRefuses(started(), "has seen 18.", numbered(17, 17));

    Files.delete(folder.resolve("record"));
    assertAccepts(started(), numbered(17, 17));
    assertRefuses(judge, "has seen 18.", numbered(17, 17));
  }

  @Test
  void whatTheLatestEvaluationRefusesNoEarlierOneAccepts() throws Exception {
    Collateral lenient = numbered(17, 17);
    forge.changeTcbInfo = text -> text.replace("UpToDate", "Revoked");
    Collateral strict = numbered(18, 18);
    assertRefuses(started(), "revoked", lenient, strict);
    assertRefuses(started(), "revoked", strict, lenient);
  }

  @Test
  void collateralCountsFromTheStartOn() throws Exception {
    given = List.of(numbered(18, 18));
    assertThat(started().review()).isEmpty();
    given = List.of(numbered(17, 17));
    assertThat(started().review()).singleElement().asString().contains("has seen 18");
  }

  @Test
  void neitherAForgeryNorAnotherPlatformRaisesTheFloor() throws Exception {
    Collateral own = numbered(17, 17);
    forge.signedByAStranger.add("TCB info");
    Collateral forged = numbered(99, 99);
    forge.signedByAStranger.clear();
    forge.changeTcbInfo = text -> text.replace("00A0", "00B0");
    Collateral other = numbered(18, 18);
    assertRefuses(started(), "genet collateral --fmspc 00a0 --ca platform", forged, other);
    assertAccepts(started(), forged, other, own);
    assertThat(folder.resolve("record")).hasContent("genet-tcb 1\n00a0 17 17\n00b0 18 18\n");
  }

  @Test
  void aDamagedRecordIsNeitherIgnoredNorOverwritten() throws Exception {
    Path record = Files.writeString(folder.resolve("record"), "genet-tcb 1\n00a0 1");
    given = List.of(numbered(17, 17));
    assertThatThrownBy(() -> started().review())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is no record");
    assertThat(record).hasContent("genet-tcb 1\n00a0 1");
  }
}
