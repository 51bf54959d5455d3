package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class RingsFuzzTest {
  @Test
  void corruptPositionsNeverLeadOutsideARing(@TempDir Path folder) throws Exception {
    // Older sanitizers crash at start where the kernel places position-independent code widely.
    assertThat(
            CPrograms.run(
                folder,
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-no-pie",
                "src/test/c/rings_fuzz.c"))
        .containsExactly("survived");
  }

  @Test
  void enclaveUnderGramineTouchesOnlyAlignedWords(@TempDir Path folder) throws Exception {
    String hooked =
        CPrograms.compile(
            folder.resolve("hooked.o"), "-fsanitize=thread", "-c", "src/test/c/rings_words.c");
    assertThat(CPrograms.run(folder, hooked)).containsExactly("aligned");
  }
}
