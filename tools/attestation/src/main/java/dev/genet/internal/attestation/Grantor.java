package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.shield.KeyRequester;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.util.Arrays;

/** The owner's side of the exchanges with enclaves; docs/formats.md gives the bytes. */
public final class Grantor {
  public static final int LARGEST_CONTENTS = 512 << 10;

  private static final int KEY_BYTES = 32;
  private static final int CHALLENGE_START = 2;
  private static final int RECIPIENT_START = CHALLENGE_START + KeyRequester.CHALLENGE_BYTES;
  private static final int OWNER_START = RECIPIENT_START + KEY_BYTES;
  private static final int EVIDENCE_BYTES = OWNER_START + KEY_BYTES;
  private static final String UNKNOWN_FORM =
      "The evidence has a form that this Genet does not know. Upgrade the key service.";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int MOST_CHALLENGES = 100_000;

  private final OwnerKey owner;
  private final byte[] contents;
  private final InstantSource clock;
  private final SecureRandom random = new SecureRandom();

  /** Those not yet answered, the oldest first. */
  private final Map<String, Instant> challenges = new LinkedHashMap<>();

  public Grantor(
      OwnerKey owner, Map<String, byte[]> keys, Map<String, byte[]> secrets, InstantSource clock) {
    this.owner = owner;
    this.clock = clock;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (Map<String, byte[]> named : List.of(keys, secrets)) {
        out.writeInt(named.size());
        for (Map.Entry<String, byte[]> one : named.entrySet()) {
          out.writeUTF(one.getKey());
          out.writeInt(one.getValue().length);
          out.write(one.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    contents = bytes.toByteArray();
    if (contents.length > LARGEST_CONTENTS) {
      throw new BadInputException(
          "provision",
          "the keys and secrets take more than 512 KB. Grant a key, and encrypt the rest with it. [GEN820]");
    }
  }

  public synchronized byte[] challenge() {
    if (challenges.size() >= MOST_CHALLENGES) {
      challenges.remove(challenges.keySet().iterator().next());
    }
    byte[] challenge = new byte[KeyRequester.CHALLENGE_BYTES];
    random.nextBytes(challenge);
    challenges.put(HexFormat.of().formatHex(challenge), clock.instant());
    return challenge;
  }

  /**
   * Simulated evidence proves nothing, so the caller must have decided to trust its sender.
   *
   * @throws QuoteRefusedException unless it answers a fresh challenge and names this owner
   */
  public byte[] grantToSimulated(byte[] evidence) {
    require(
        evidence.length == EVIDENCE_BYTES && isOfKind(evidence, KeyRequester.SIMULATED),
        UNKNOWN_FORM);
    requireFreshAndOurs(evidence);
    return grant(evidence);
  }

  public static boolean hasQuote(byte[] evidence) {
    return evidence.length > EVIDENCE_BYTES && isOfKind(evidence, KeyRequester.QUOTED);
  }

  /** Throws unless the judge also accepts its quote, and that was made for this very evidence. */
  public byte[] grantToQuoted(byte[] evidence, QuoteJudge judge) {
    require(hasQuote(evidence), UNKNOWN_FORM);
    requireFreshAndOurs(evidence);
    Report enclave =
        judge.accept(
            Arrays.copyOfRange(evidence, EVIDENCE_BYTES, evidence.length), clock.instant());
    byte[] bound =
        Arrays.copyOf(
            DigestUtils.sha256(Arrays.copyOf(evidence, EVIDENCE_BYTES)),
            KeyRequester.REPORT_DATA_BYTES);
    require(
        enclave.data().equals(HexFormat.of().formatHex(bound)),
        "The quote was made for another exchange. Start the enclave again.");
    return grant(evidence);
  }

  private static boolean isOfKind(byte[] evidence, byte kind) {
    return evidence[0] == KeyRequester.VERSION && evidence[1] == kind;
  }

  private void requireFreshAndOurs(byte[] evidence) {
    require(
        spend(HexFormat.of().formatHex(evidence, CHALLENGE_START, RECIPIENT_START)),
        "The challenge is unknown, used or more than a minute old. Start the enclave again.");
    require(
        Arrays.areEqual(
            Arrays.copyOfRange(evidence, OWNER_START, EVIDENCE_BYTES), owner.publicBytes()),
        "The enclave has another owner. Partition with <Owner>"
            + owner.publicText()
            + "</Owner>. [GEN531]");
  }

  private byte[] grant(byte[] evidence) {
    byte[] info = Arrays.concatenate(KeyRequester.PURPOSE.getBytes(UTF_8), evidence);
    byte[] sealed = seal(Arrays.copyOfRange(evidence, RECIPIENT_START, OWNER_START), info);
    return Arrays.concatenate(sealed, owner.sign(Arrays.concatenate(info, sealed)));
  }

  private synchronized boolean spend(String challenge) {
    Instant issued = challenges.remove(challenge);
    return issued != null && !clock.instant().isAfter(issued.plus(PATIENCE));
  }

  private byte[] seal(byte[] recipient, byte[] info) {
    HPKE hpke =
        new HPKE(
            HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM128);
    try {
      byte[][] ciphertextAndKey =
          hpke.seal(
              hpke.deserializePublicKey(recipient), info, new byte[0], contents, null, null, null);
      return Arrays.concatenate(ciphertextAndKey[1], ciphertextAndKey[0]);
    } catch (InvalidCipherTextException | IllegalStateException e) {
      throw new QuoteRefusedException("The evidence has a key to which nothing can be encrypted.");
    }
  }
}
