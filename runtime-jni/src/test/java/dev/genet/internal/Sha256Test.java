package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.wire.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's own SHA-256, with and without the processor's help, against the JDK's. */
class Sha256Test {
  private static final String DRIVER =
      """
      #include <stdio.h>
      #include "sha256.h"
      int main(void) {
        unsigned char data[300];
        char hex[SHA256_HEX + 1];
        for (int length = 0; length < 300; length++) {
          sha256_hex(data, length, hex);
          puts(hex);
          data[length] = (unsigned char)(length * 7);
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"-DGENET_PORTABLE_SHA256", "-UGENET_PORTABLE_SHA256"})
  void agreesAtEveryLength(String variant, @TempDir Path folder) throws Exception {
    Path driver = Files.writeString(folder.resolve("driver.c"), DRIVER);
    String program = folder.resolve("driver").toString();
    ProcessBuilder compile =
        new ProcessBuilder(
            "cc",
            "-O2",
            variant,
            "-Isrc/main/c",
            "-o",
            program,
            driver.toString(),
            "src/main/c/sha256.c");
    assertThat(compile.inheritIO().start().waitFor()).isZero();

    byte[] data = new byte[300];
    IntStream.range(0, data.length).forEach(i -> data[i] = (byte) (i * 7));
    assertThat(new ProcessBuilder(program).start().inputReader().lines())
        .containsExactlyElementsOf(
            IntStream.range(0, data.length)
                .mapToObj(length -> Bytes.sha256(Arrays.copyOf(data, length)))
                .toList());
  }
}
