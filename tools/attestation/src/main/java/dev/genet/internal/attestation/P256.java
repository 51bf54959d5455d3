package dev.genet.internal.attestation;

import java.math.BigInteger;
import java.security.PublicKey;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.util.Arrays;

/** ECDSA with SHA-256, where a key is x and y and a signature is r and s, without any encoding. */
final class P256 {
  static final int BYTES = 64;

  private static final byte UNCOMPRESSED = 4;
  private static final ECDomainParameters CURVE =
      new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));

  private P256() {}

  static boolean verifies(PublicKey key, byte[] message, byte[] signature) {
    byte[] point = SubjectPublicKeyInfo.getInstance(key.getEncoded()).getPublicKeyData().getBytes();
    return verifies(Arrays.copyOfRange(point, 1, point.length), message, signature);
  }

  static boolean verifies(byte[] key, byte[] message, byte[] signature) {
    ECDSASigner verifier = new ECDSASigner();
    try {
      verifier.init(
          false,
          new ECPublicKeyParameters(
              CURVE.getCurve().decodePoint(Arrays.prepend(key, UNCOMPRESSED)), CURVE));
    } catch (IllegalArgumentException notOnTheCurve) {
      return false;
    }
    return signature.length == BYTES
        && verifier.verifySignature(
            DigestUtils.sha256(message),
            new BigInteger(1, signature, 0, BYTES / 2),
            new BigInteger(1, signature, BYTES / 2, BYTES / 2));
  }
}
