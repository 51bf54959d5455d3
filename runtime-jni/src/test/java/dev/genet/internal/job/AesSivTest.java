package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.InputRejectedException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AesSivTest {
  private static byte[] hex(String digits) {
    byte[] bytes = new byte[digits.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(digits.substring(2 * i, 2 * i + 2), 16);
    }
    return bytes;
  }

  /** The two examples of RFC 5297's appendix A. */
  @Test
  void givesThePublishedCiphertexts() {
    assertThat(
            new AesSiv(
                    hex("fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0"),
                    hex("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"))
                .seal(
                    hex("112233445566778899aabbccddee"),
                    0,
                    14,
                    hex("101112131415161718191a1b1c1d1e1f2021222324252627")))
        .isEqualTo(hex("85632d07c6e8f37f950acd320a2ecc9340c02b9690c4dc04daef7f6afe5c"));
    byte[] text = "this is some plaintext to encrypt using SIV-AES".getBytes(UTF_8);
    assertThat(
            new AesSiv(
                    hex("7f7e7d7c7b7a79787776757473727170"),
                    hex("404142434445464748494a4b4c4d4e4f"))
                .seal(
                    text,
                    0,
                    text.length,
                    hex(
                        "00112233445566778899aabbccddeeffdeaddadadeaddadaffeeddccbbaa99887766554433221100"),
                    hex("102030405060708090a0"),
                    hex("09f911029d74e35bd84156c5635688c0")))
        .isEqualTo(
            hex(
                "7bdb6e3b432667eb06f4d14bff2fbd0fcb900f2fddbe404326601965c889bf17"
                    + "dba77ceb094fa663b7a3f748ba8af829ea64ad544a272e9c485b62a3fd5c0d"));
  }

  @Test
  void opensEachLengthAndNothingThatWasChanged() {
    Random random = new Random(1);
    AesSiv cipher = new AesSiv(new byte[32], Arrays.copyOf(new byte[] {1}, 32));
    byte[] associated = {1, 2, 3};
    for (int length = 0; length < 1100; length++) {
      byte[] plain = new byte[length + 3];
      random.nextBytes(plain);
      byte[] sealed = cipher.seal(plain, 3, length, associated);
      assertThat(cipher.open(sealed, sealed.length, associated))
          .isEqualTo(Arrays.copyOfRange(plain, 3, plain.length));
      assertThatThrownBy(() -> cipher.open(sealed, sealed.length))
          .isInstanceOf(InputRejectedException.class);
      assertThatThrownBy(() -> cipher.open(sealed, sealed.length - 1, associated))
          .isInstanceOf(InputRejectedException.class);
      sealed[random.nextInt(sealed.length)] ^= (byte) (1 << random.nextInt(8));
      assertThatThrownBy(() -> cipher.open(sealed, sealed.length, associated))
          .isInstanceOf(InputRejectedException.class);
    }
  }
}
