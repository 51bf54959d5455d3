package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** The parts of a DCAP quote of version 3, 4 or 5. Nothing in it is verified yet. */
final class Quote {
  private static final int HEADER_BYTES = 48;
  private static final int VENDOR_START = 12;
  private static final int ECDSA_P256 = 2;
  private static final int SGX = 0;
  private static final int TDX = 0x81;
  private static final int ENCLAVE_REPORT = 1;
  private static final int PCK_CHAIN = 5;
  private static final int QUOTING_REPORT = 6;
  private static final String INTEL = "939a7233f79c4ca9940a0db3957f0607";

  /** All up to the end of the enclave's report. */
  final byte[] signed;

  final Report enclave;
  final byte[] signature;
  final byte[] attestationKey;
  final byte[] quotingReport;
  final byte[] quotingSignature;
  final byte[] authenticationData;
  final String pckChain;

  static Quote parse(byte[] untrusted) {
    try {
      return new Quote(ByteBuffer.wrap(untrusted).order(ByteOrder.LITTLE_ENDIAN));
    } catch (BufferUnderflowException e) {
      throw new QuoteRefusedException("The quote is cut short. Give all of its bytes.");
    }
  }

  private Quote(ByteBuffer in) {
    int version = in.getChar();
    int keyType = in.getChar();
    int tee = in.getInt();
    require(tee != TDX, "This is a quote of a TDX domain. Give that of an SGX enclave.");
    require(
        version >= 3 && version <= 5 && keyType == ECDSA_P256 && tee == SGX,
        "This is no SGX quote of version 3, 4 or 5 with a P-256 key. Give a DCAP quote, in binary.");
    take(in.rewind(), HEADER_BYTES);
    // Version 5 says what kind of report follows.
    require(
        version < 5 || (in.getChar() == ENCLAVE_REPORT && in.getInt() == Report.BYTES),
        "The quote has no report of an SGX enclave. Give another.");
    enclave = Report.parse(take(in, Report.BYTES));
    int end = in.position();
    signed = take(in.rewind(), end);
    require(
        HexFormat.of().formatHex(signed, VENDOR_START, VENDOR_START + 16).equals(INTEL),
        "The quote does not come from Intel's quoting enclave.");
    requireRest(in);
    signature = take(in, P256.BYTES);
    attestationKey = take(in, P256.BYTES);
    if (version > 3) {
      // These versions wrap all that follows.
      requireCertification(in, QUOTING_REPORT);
    }
    quotingReport = take(in, Report.BYTES);
    quotingSignature = take(in, P256.BYTES);
    authenticationData = take(in, in.getChar());
    requireCertification(in, PCK_CHAIN);
    pckChain = new String(take(in, in.remaining()), ISO_8859_1).replaceFirst("\0$", "");
  }

  private static void requireCertification(ByteBuffer in, int type) {
    require(
        in.getChar() == type,
        "The quote lacks its platform's certificates. Set up the quote provider on that platform.");
    requireRest(in);
  }

  private static void requireRest(ByteBuffer in) {
    require(
        in.getInt() == in.remaining(),
        "The quote is not as long as it says. Give exactly its bytes.");
  }

  private static byte[] take(ByteBuffer in, int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }
}
