package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's check for aesmd, against a socket of the test's own. */
class AesmdTest {
  @Test
  void onlyAnEnclaveThatWantsQuotesNeedsItAndLearnsWhy(@TempDir Path folder) throws Exception {
    assertThat(
            CPrograms.run(
                folder,
                "src/test/c/aesmd_states.c",
                "native/src/main/c/aesmd.c",
                "native/src/main/c/refuse.c"))
        .satisfiesExactly(
            withoutOwner -> assertThat(withoutOwner).isEqualTo("starts"),
            absent ->
                assertThat(absent)
                    .contains("aesmd does not answer", "No such file", "sgx-aesm-service"),
            stopped -> assertThat(stopped).contains("Connection refused", "start aesmd"),
            running -> assertThat(running).isEqualTo("starts"));
  }
}
