package dev.genet.internal.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.Secrets;
import dev.genet.internal.shield.Applicant;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The owner's side against the enclave's, with a host between them that changes what it relays. */
class GrantorTest {
  private final OwnerKey owner = OwnerKey.generate();
  private Instant now = Instant.EPOCH;
  private final Grantor grantor = grantorOf(owner);

  private Grantor grantorOf(OwnerKey key) {
    return new Grantor(
        key, Map.of("data", new byte[32]), Map.of("pin", new byte[] {1, 2}), () -> now);
  }

  private Applicant applicant() throws GeneralSecurityException {
    return new Applicant(owner.publicText(), grantor.challenge());
  }

  @Test
  void grantsOnceForEachFreshChallenge() throws Exception {
    Applicant first = applicant();
    Applicant late = applicant();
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
    for (int i = 0; i < applicant().evidence().length; i++) {
      Applicant applicant = applicant();
      byte[] changed = applicant.evidence();
      changed[i]++;
      assertThatThrownBy(() -> applicant.open(grantor.grantToSimulated(changed)))
          .isInstanceOfAny(QuoteRefusedException.class, GeneralSecurityException.class);
    }
  }

  @Test
  void aChangedCutOrSwappedGrantIsRefused() throws Exception {
    Applicant applicant = applicant();
    byte[] grant = grantor.grantToSimulated(applicant.evidence());
    for (int i = 0; i < grant.length; i++) {
      byte[] changed = grant.clone();
      changed[i]++;
      byte[] cut = Arrays.copyOf(grant, i);
      assertThatThrownBy(() -> applicant.open(changed))
          .isInstanceOf(GeneralSecurityException.class);
      assertThatThrownBy(() -> applicant.open(cut)).isInstanceOf(GeneralSecurityException.class);
    }
    assertThatThrownBy(() -> applicant().open(grant)).hasMessageContaining("did not sign");
  }

  @Test
  void theHostCannotGrantAKeyOfItsOwn() throws Exception {
    OwnerKey host = OwnerKey.generate();
    Grantor hosts = grantorOf(host);
    Applicant applicant = new Applicant(owner.publicText(), hosts.challenge());
    byte[] evidence = applicant.evidence();
    System.arraycopy(host.publicBytes(), 0, evidence, evidence.length - 32, 32);
    byte[] grant = hosts.grantToSimulated(evidence);
    assertThatThrownBy(() -> applicant.open(grant)).hasMessageContaining("did not sign");
  }

  @Test
  void nothingIsEncryptedToAKeyOfSmallOrder() throws Exception {
    byte[] evidence = applicant().evidence();
    Arrays.fill(evidence, 34, 66, (byte) 0);
    assertThatThrownBy(() -> grantor.grantToSimulated(evidence))
        .isInstanceOf(QuoteRefusedException.class);
  }
}
