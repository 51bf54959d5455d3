package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.wire.Bytes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's own SHA-256, with and without the processor's help, against the JDK's. */
@EnabledOnOs(OS.LINUX)
class Sha256Test {
  @ParameterizedTest
  @ValueSource(strings = {"-DGENET_PORTABLE_SHA256", "-UGENET_PORTABLE_SHA256"})
  void agreesAtEveryLength(String variant, @TempDir Path folder) throws Exception {
    byte[] data = new byte[300];
    IntStream.range(0, data.length).forEach(i -> data[i] = (byte) (i * 7));
    assertThat(
            CPrograms.run(
                folder, variant, "src/test/c/sha256_lengths.c", "native/src/main/c/sha256.c"))
        .containsExactlyElementsOf(
            IntStream.range(0, data.length)
                .mapToObj(length -> Bytes.sha256(Arrays.copyOf(data, length)))
                .toList());
  }
}
