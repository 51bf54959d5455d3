package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** The enclave's side of one exchange with its owner; docs/formats.md gives the bytes. */
public final class KeyRequester {
  public static final byte VERSION = 1;
  public static final byte SIMULATED = 0;
  public static final byte QUOTED = 1;
  public static final int CHALLENGE_BYTES = 32;
  public static final String PURPOSE = "genet grant 1";

  public static final int REPORT_DATA_BYTES = 64;
  private static final int SIGNATURE_BYTES = 64;

  private final byte[] owner;
  private final Hpke recipient;
  private byte[] evidence;

  /** The owner's key is a SubjectPublicKeyInfo of Ed25519, in Base64. */
  public KeyRequester(String owner, byte[] untrustedChallenge) throws GeneralSecurityException {
    this.owner = Base64.getDecoder().decode(owner);
    recipient = new Hpke(KeyPairGenerator.getInstance("X25519").generateKeyPair());
    evidence =
        Hpke.join(
            new byte[] {VERSION, SIMULATED},
            Arrays.copyOf(untrustedChallenge, CHALLENGE_BYTES),
            recipient.publicKey(),
            Arrays.copyOfRange(this.owner, this.owner.length - Hpke.KEY_BYTES, this.owner.length));
  }

  /** What a quote must carry to vouch for this exchange. */
  public byte[] reportData() throws GeneralSecurityException {
    evidence[1] = QUOTED;
    return Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(evidence), REPORT_DATA_BYTES);
  }

  public void attach(byte[] quote) {
    evidence = Hpke.join(evidence, quote);
  }

  public byte[] evidence() {
    return evidence.clone();
  }

  /** Throws unless the owner signed exactly this grant, for this evidence. */
  public Provisioned open(byte[] untrustedGrant) throws GeneralSecurityException, IOException {
    byte[] info = Hpke.join(PURPOSE.getBytes(UTF_8), evidence);
    int end = untrustedGrant.length - SIGNATURE_BYTES;
    if (end < Hpke.KEY_BYTES || !isSigned(info, untrustedGrant, end)) {
      throw new SignatureException("its owner did not sign this grant for it");
    }
    byte[] plain =
        recipient.open(
            Arrays.copyOf(untrustedGrant, Hpke.KEY_BYTES),
            info,
            new byte[0],
            Arrays.copyOfRange(untrustedGrant, Hpke.KEY_BYTES, end));
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(plain));
    return new Provisioned(namedIn(in), namedIn(in));
  }

  private boolean isSigned(byte[] info, byte[] grant, int end) throws GeneralSecurityException {
    Signature check = Signature.getInstance("Ed25519");
    check.initVerify(
        KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(owner)));
    check.update(info);
    check.update(grant, 0, end);
    return check.verify(grant, end, SIGNATURE_BYTES);
  }

  private static Map<String, byte[]> namedIn(DataInputStream in) throws IOException {
    Map<String, byte[]> named = new HashMap<>();
    for (int count = in.readInt(); count > 0; count--) {
      String name = in.readUTF();
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      named.put(name, bytes);
    }
    return named;
  }
}
