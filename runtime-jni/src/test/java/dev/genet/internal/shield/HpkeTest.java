package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class HpkeTest {
  /** RFC 9180, appendix A.1.1. */
  @Test
  void opensTheStandardsVector() throws Exception {
    KeyFactory factory = KeyFactory.getInstance("X25519");
    KeyPair keys =
        new KeyPair(
            factory.generatePublic(
                new X509EncodedKeySpec(
                    bytes(
                        "302a300506032b656e032100"
                            + "3948cfe0ad1ddb695d780e59077195da6c56506b027329794ab02bca80815c4d"))),
            factory.generatePrivate(
                new PKCS8EncodedKeySpec(
                    bytes(
                        "302e020100300506032b656e04220420"
                            + "4612c550263fc8ad58375df3f557aac531d26850903e55a9f23f21d8534e8ac8"))));
    assertThat(
            new Hpke(keys)
                .open(
                    bytes("37fda3567bdbd628e88668c3c8d7e97d1d1253b6d4ea6d44c150f741f1bf4431"),
                    "Ode on a Grecian Urn".getBytes(UTF_8),
                    "Count-0".getBytes(UTF_8),
                    bytes(
                        "f938558b5d72f1a23810b4be2ab4f84331acc02fc97babc53a52ae8218a355a96d8770ac83d07bea87e13c512a")))
        .asString(UTF_8)
        .isEqualTo("Beauty is truth, truth beauty");
  }

  private static byte[] bytes(String hex) {
    byte[] padded = new BigInteger("01" + hex, 16).toByteArray();
    return Arrays.copyOfRange(padded, 1, padded.length);
  }
}
