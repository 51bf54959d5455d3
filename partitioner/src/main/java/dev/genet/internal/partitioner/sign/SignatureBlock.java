package dev.genet.internal.partitioner.sign;

import java.io.ByteArrayOutputStream;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A detached CMS signature (RFC 5652) without signed attributes, so it does not sign the time.
 * Bouncy Castle would write the same bytes, but its own JAR is signed, and takes longer to open
 * than all the rest of the packing.
 */
final class SignatureBlock {
  private static final int INTEGER = 0x02;
  private static final int OCTET_STRING = 0x04;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;
  private static final int FIRST_TAGGED = 0xa0;

  private static final byte[] VERSION_1 = hex("020101");
  private static final byte[] DATA = hex("06092a864886f70d010701");
  private static final byte[] SIGNED_DATA = hex("06092a864886f70d010702");
  private static final byte[] SHA_256 = hex("300b0609608648016503040201");
  private static final byte[] SHA_256_WITH_RSA = hex("300d06092a864886f70d01010b0500");
  private static final byte[] SHA_256_WITH_ECDSA = hex("300a06082a8648ce3d040302");

  private SignatureBlock() {}

  static byte[] of(byte[] signed, SigningKey key) {
    X509Certificate own = key.chain().get(0);
    byte[] signer =
        der(
            SEQUENCE,
            VERSION_1,
            der(
                SEQUENCE,
                own.getIssuerX500Principal().getEncoded(),
                der(INTEGER, own.getSerialNumber().toByteArray())),
            SHA_256,
            key.isElliptic() ? SHA_256_WITH_ECDSA : SHA_256_WITH_RSA,
            der(OCTET_STRING, key.sign(signed)));
    byte[][] certificates =
        key.certificates().stream().sorted(Arrays::compareUnsigned).toArray(byte[][]::new);
    byte[] signedData =
        der(
            SEQUENCE,
            VERSION_1,
            der(SET, SHA_256),
            der(SEQUENCE, DATA),
            der(FIRST_TAGGED, certificates),
            der(SET, signer));
    return der(SEQUENCE, SIGNED_DATA, der(FIRST_TAGGED, signedData));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length >= 0x80) {
      int bytes = Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
      out.write(0x80 | bytes);
      while (--bytes > 0) {
        out.write(length >>> (Byte.SIZE * bytes));
      }
    }
    out.write(length);
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
