package dev.genet.internal.attestation;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** What the CPU says of an enclave. Byte strings are in lower-case hexadecimal. */
public record Report(
    String mrenclave,
    String mrsigner,
    int product,
    int svn,
    boolean debug,
    String attributes,
    String miscselect,
    String data) {
  static final int BYTES = 384;

  private static final int DEBUG_FLAG = 2;

  /** The offsets are those of SGX's {@code sgx_report_body_t}. */
  static Report parse(byte[] body) {
    HexFormat hex = HexFormat.of();
    ByteBuffer numbers = ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN);
    return new Report(
        hex.formatHex(body, 64, 96),
        hex.formatHex(body, 128, 160),
        numbers.getChar(256),
        numbers.getChar(258),
        (body[48] & DEBUG_FLAG) != 0,
        hex.formatHex(body, 48, 64),
        hex.formatHex(body, 16, 20),
        hex.formatHex(body, 320, BYTES));
  }
}
