package dev.genet.internal.audit;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What a quote of this folder's enclave would say. Computing it takes no hardware.
 *
 * @param signerMeasured whether its measured orders name MRSIGNER, for the launcher to insist on
 */
public record SgxIdentity(
    String mrenclave, String mrsigner, int product, int securityVersion, boolean signerMeasured) {
  // The offsets in SGX's SIGSTRUCT.
  private static final int HEADER_BYTES = 128;
  private static final int MODULUS = 128;
  private static final int SIGNATURE = 516;
  private static final int KEY_BYTES = 384;
  private static final int BODY = 900;
  private static final int BODY_BYTES = 128;
  private static final int ATTRIBUTES = 928;
  private static final int MEASUREMENT = 960;
  private static final int MEASUREMENT_END = 992;
  private static final int PRODUCT = 1024;
  private static final int SECURITY_VERSION = 1026;
  private static final int DEBUG = 2;

  static SgxIdentity of(Path folder, GramineManifest manifest, List<String> problems)
      throws IOException, GeneralSecurityException {
    Path own = folder.resolve(GramineManifest.FOLDER);
    String measured =
        Measurement.of(
            manifest.text().getBytes(UTF_8),
            Files.readAllBytes(own.resolve("libpal.so")),
            manifest.enclaveBytes(),
            manifest.threads());
    byte[] signed = Files.readAllBytes(own.resolve("enclave.sig"));
    if (!measured.equals(HexFormat.of().formatHex(signed, MEASUREMENT, MEASUREMENT_END))) {
      problems.add("The folder's MRENCLAVE is " + measured + ", and enclave.sig signs another.");
    }
    if (!isSigned(signed)) {
      problems.add("enclave.sig is not signed by the key that it holds.");
    }
    if ((signed[ATTRIBUTES] & DEBUG) != 0) {
      problems.add("enclave.sig is that of a debug enclave, whose memory the host can read.");
    }
    ByteBuffer numbers = ByteBuffer.wrap(signed).order(LITTLE_ENDIAN);
    Jail jail = Jail.in(folder);
    SgxIdentity identity =
        new SgxIdentity(
            measured,
            Sha256.of(Arrays.copyOfRange(signed, MODULUS, MODULUS + KEY_BYTES)),
            numbers.getChar(PRODUCT),
            numbers.getChar(SECURITY_VERSION),
            !jail.mrsigner().isEmpty());
    if (!identity.isOrderedBy(jail)) {
      problems.add("enclave.sig has another signer, product or security version than jail.txt.");
    }
    return identity;
  }

  boolean isOrderedBy(Jail jail) {
    return (!signerMeasured || mrsigner.equals(jail.mrsigner()))
        && product == jail.product()
        && securityVersion == jail.securityVersion();
  }

  List<String> summary() {
    return List.of(
        "MRENCLAVE, computed from the folder and not by hardware: " + mrenclave,
        "MRSIGNER: "
            + mrsigner
            + ", for product "
            + product
            + " at security version "
            + securityVersion,
        signerMeasured
            ? "The measured orders name that signer, and the launcher is to refuse any other."
            : "Nothing measured names that signer, so a host can sign this enclave anew and choose its sealing key. Partition again, or have provision check --mrsigner too.");
  }

  private static boolean isSigned(byte[] signed) throws GeneralSecurityException {
    Signature check = Signature.getInstance("SHA256withRSA");
    check.initVerify(
        KeyFactory.getInstance("RSA")
            .generatePublic(
                new RSAPublicKeySpec(
                    new BigInteger(1, bigEndian(signed, MODULUS)), RSAKeyGenParameterSpec.F0)));
    check.update(signed, 0, HEADER_BYTES);
    check.update(signed, BODY, BODY_BYTES);
    return check.verify(bigEndian(signed, SIGNATURE));
  }

  private static byte[] bigEndian(byte[] signed, int start) {
    byte[] number = Arrays.copyOfRange(signed, start, start + KEY_BYTES);
    ArrayUtils.reverse(number);
    return number;
  }
}
