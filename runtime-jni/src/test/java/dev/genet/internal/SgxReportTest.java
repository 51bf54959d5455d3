package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's check of its own SGX report. The reports are made up: no hardware takes part. */
@EnabledOnOs(OS.LINUX)
class SgxReportTest {
  @Test
  void onlyTheIdentityInTheOrdersIsAccepted(@TempDir Path folder) throws Exception {
    assertThat(CPrograms.run(folder, "src/test/c/sgx_reports.c", "native/src/main/c/sgx.c"))
        .containsExactly(
            "honest: accepted",
            "other microcode: accepted",
            "other build: accepted",
            "debug: a debug enclave, whose memory the host can read",
            "signer's start: another MRSIGNER than the build's",
            "signer's end: another MRSIGNER than the build's",
            "product: another product than the build's",
            "older: another security version than the build's",
            "newer: another security version than the build's",
            "unnamed signer: another MRSIGNER than the build's");
  }
}
