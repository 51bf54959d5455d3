package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own ChaCha20-Poly1305 and HMAC, against the JDK's. */
@EnabledOnOs(OS.LINUX)
class AeadTest {
  @Test
  void agreesAtEveryLength(@TempDir Path folder) throws Exception {
    byte[] data = new byte[1100];
    IntStream.range(0, data.length).forEach(i -> data[i] = (byte) (i * 7));
    List<String> lines =
        CPrograms.run(
            folder,
            "src/test/c/aead_lengths.c",
            "native/src/main/c/aead.c",
            "native/src/main/c/sha256.c");
    assertThat(lines).hasSize(data.length);
    for (int length = 0; length < data.length; length++) {
      Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(data, length % 256, 32, "ChaCha20"),
          new IvParameterSpec(Arrays.copyOf(new byte[] {(byte) length}, 12)));
      cipher.updateAAD(data, 0, length % 40);
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(data, length % 256, 32, "HmacSHA256"));
      mac.update(data, 0, length);
      assertThat(lines.get(length))
          .isEqualTo(
              HexFormat.of().formatHex(cipher.doFinal(data, 0, length))
                  + HexFormat.of().formatHex(mac.doFinal()));
    }
  }
}
