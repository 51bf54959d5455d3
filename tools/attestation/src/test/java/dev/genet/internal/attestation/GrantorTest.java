package dev.genet.internal.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.Secrets;
import dev.genet.internal.shield.KeyRequester;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The owner's side against the enclave's, with a host between them that changes what it relays. */
class GrantorTest {
  @TempDir Path folder;
  private final OwnerKey owner = OwnerKey.generate();
  private Instant now = Instant.EPOCH;
  private final Grantor grantor = grantorOf(owner);

  private Grantor grantorOf(OwnerKey key) {
    return new Grantor(
        key, Map.of("data", new byte[32]), Map.of("pin", new byte[] {1, 2}), () -> now);
  }

  private KeyRequester requester() throws GeneralSecurityException {
    return new KeyRequester(owner.publicText(), grantor.challenge());
  }

  @Test
  void grantsOnceForEachFreshChallenge() throws Exception {
    KeyRequester first = requester();
    KeyRequester late = requester();
    first.open(grantor.grantToSimulated(first.evidence())).install();
    assertThat(Secrets.named("pin")).containsExactly(1, 2);
    assertThatThrownBy(() -> Secrets.named("data")).hasMessageContaining("no secret data");

    assertThatThrownBy(() -> grantor.grantToSimulated(first.evidence()))
        .hasMessageContaining("used");
    now = now.plusSeconds(61);
    assertThatThrownBy(() -> grantor.grantToSimulated(late.evidence()))
        .hasMessageContaining("a minute old");
  }

  @Test
  void anyChangeOfTheEvidenceIsRefusedByOneSide() throws Exception {
    for (int i = 0; i < requester().evidence().length; i++) {
      KeyRequester requester = requester();
      byte[] changed = requester.evidence();
      changed[i]++;
      assertThatThrownBy(() -> requester.open(grantor.grantToSimulated(changed)))
          .isInstanceOfAny(QuoteRefusedException.class, GeneralSecurityException.class);
    }
  }

  @Test
  void aChangedCutOrSwappedGrantIsRefused() throws Exception {
    KeyRequester requester = requester();
    byte[] grant = grantor.grantToSimulated(requester.evidence());
    for (int i = 0; i < grant.length; i++) {
      byte[] changed = grant.clone();
      changed[i]++;
      byte[] cut = Arrays.copyOf(grant, i);
      assertThatThrownBy(() -> requester.open(changed))
          .isInstanceOf(GeneralSecurityException.class);
      assertThatThrownBy(() -> requester.open(cut)).isInstanceOf(GeneralSecurityException.class);
    }
    assertThatThrownBy(() -> requester().open(grant)).hasMessageContaining("did not sign");
  }

  @Test
  void theHostCannotGrantAKeyOfItsOwn() throws Exception {
    OwnerKey host = OwnerKey.generate();
    Grantor hosts = grantorOf(host);
    KeyRequester requester = new KeyRequester(owner.publicText(), hosts.challenge());
    byte[] evidence = requester.evidence();
    System.arraycopy(host.publicBytes(), 0, evidence, evidence.length - 32, 32);
    byte[] grant = hosts.grantToSimulated(evidence);
    assertThatThrownBy(() -> requester.open(grant)).hasMessageContaining("did not sign");
  }

  @Test
  void aQuoteMustBeOfTheExpectedEnclaveAndThisExchange() throws Exception {
    now = Forge.NOW;
    Forge forge = new Forge();
    KeyRequester honest = quoted(forge);
    honest.open(grantor.grantToQuoted(honest.evidence(), judge(forge, "aa"))).install();
    assertThat(Secrets.named("pin")).containsExactly(1, 2);

    assertThatThrownBy(() -> grantor.grantToQuoted(honest.evidence(), judge(forge, "aa")))
        .hasMessageContaining("used");
    assertThatThrownBy(() -> grantor.grantToQuoted(quoted(forge).evidence(), judge(forge, "ab")))
        .hasMessageContaining("MRENCLAVE");
    assertThatThrownBy(
            () -> grantor.grantToQuoted(quoted(new Forge()).evidence(), judge(forge, "aa")))
        .isInstanceOf(QuoteRefusedException.class);
    assertThatThrownBy(() -> grantor.grantToQuoted(requester().evidence(), judge(forge, "aa")))
        .isInstanceOf(QuoteRefusedException.class);
    assertThatThrownBy(() -> grantor.grantToSimulated(quoted(forge).evidence()))
        .isInstanceOf(QuoteRefusedException.class);

    byte[] withTheHostsKey = quoted(forge).evidence();
    withTheHostsKey[40]++;
    assertThatThrownBy(() -> grantor.grantToQuoted(withTheHostsKey, judge(forge, "aa")))
        .hasMessageContaining("another exchange");
  }

  private KeyRequester quoted(Forge forge) throws Exception {
    KeyRequester requester = requester();
    byte[] data = requester.reportData();
    forge.changeReport = report -> System.arraycopy(data, 0, report, 320, data.length);
    requester.attach(forge.quote());
    return requester;
  }

  private QuoteJudge judge(Forge forge, String mrenclaveByte) throws Exception {
    List<Collateral> collaterals = List.of(forge.collateral());
    return new QuoteJudge(
        forge.verifier(),
        () -> collaterals,
        new Policy(mrenclaveByte.repeat(32), null, null, 0, 0, Set.of(), false),
        new EvaluationFloor(folder.resolve("record")));
  }

  @Test
  void nothingIsEncryptedToAKeyOfSmallOrder() throws Exception {
    byte[] evidence = requester().evidence();
    Arrays.fill(evidence, 34, 66, (byte) 0);
    assertThatThrownBy(() -> grantor.grantToSimulated(evidence))
        .isInstanceOf(QuoteRefusedException.class);
  }
}
