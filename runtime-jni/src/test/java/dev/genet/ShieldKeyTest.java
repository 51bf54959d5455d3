package dev.genet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShieldKeyTest {
  private static final byte[] TEXT = "attack at dawn".getBytes(UTF_8);
  private static final byte[] PURPOSE = "orders".getBytes(UTF_8);

  @TempDir Path folder;

  @Test
  void onlyTheDeterministicFormRepeats() throws IOException {
    ShieldKey key = ShieldKey.generate(folder.resolve("keys"), "a");
    assertThat(key.encrypt(TEXT, PURPOSE))
        .hasSize(TEXT.length + 34)
        .isNotEqualTo(key.encrypt(TEXT, PURPOSE));
    assertThat(key.encryptDeterministically(TEXT, PURPOSE))
        .hasSize(TEXT.length + 18)
        .isEqualTo(
            ShieldKey.read(folder.resolve("keys"), "a").encryptDeterministically(TEXT, PURPOSE));
    assertThat(key.decrypt(key.encrypt(new byte[0], PURPOSE), PURPOSE)).isEmpty();
  }

  @Test
  void anyChangeIsRefused() throws IOException {
    ShieldKey key = ShieldKey.generate(folder.resolve("keys"), "a");
    ShieldKey other = ShieldKey.generate(folder.resolve("keys"), "b");
    for (byte[] sealed :
        List.of(key.encrypt(TEXT, PURPOSE), key.encryptDeterministically(TEXT, PURPOSE))) {
      assertThat(key.decrypt(sealed, PURPOSE)).isEqualTo(TEXT);
      assertRefused(other, sealed, PURPOSE);
      assertRefused(key, sealed, new byte[0]);
      for (int bit = 0; bit < 8 * sealed.length; bit++) {
        byte[] changed = sealed.clone();
        changed[bit / 8] ^= (byte) (1 << (bit % 8));
        assertRefused(key, changed, PURPOSE);
        assertRefused(key, Arrays.copyOf(sealed, bit / 8), PURPOSE);
      }
    }
  }

  /** These bytes were computed with Python's hmac and OpenSSL, from docs/formats.md alone. */
  @Test
  void formatOneStaysReadable() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("keys"),
            "\ufeffgenet-keys 1\r\n# note\r\n  a   " + "A".repeat(43) + "= \r\n");
    ShieldKey key = ShieldKey.read(file, "a");
    assertThat(HexFormat.of().formatHex(key.encryptDeterministically(TEXT, PURPOSE)))
        .isEqualTo("0100b7aea2e4ba1133b342e150b424eca714204f17cfddb686f558dc2c6c17a6");
    assertThat(
            key.decrypt(
                HexFormat.of()
                    .parseHex(
                        "0101000102030405060708090a0b0c0d0e0f4a2dd51fe20c10a54814b86c3a970cfd1f75fa474bb626c71662d021c469"),
                PURPOSE))
        .isEqualTo(TEXT);
  }

  @Test
  void keyFileIsPrivateAndNeverOverwritten() throws IOException {
    Path file = folder.resolve("keys");
    byte[] sealed = ShieldKey.generate(file, "a").encrypt(TEXT, PURPOSE);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThatThrownBy(() -> ShieldKey.generate(file, "a"))
        .hasMessageContaining("has a key a already");
    assertThatThrownBy(() -> ShieldKey.read(file, "b")).hasMessageContaining("Its keys are [a]");
    assertThat(ShieldKey.read(file, "a").decrypt(sealed, PURPOSE)).isEqualTo(TEXT);
  }

  private static void assertRefused(ShieldKey key, byte[] ciphertext, byte[] purpose) {
    assertThatThrownBy(() -> key.decrypt(ciphertext, purpose))
        .isInstanceOf(InputRejectedException.class);
  }
}
