package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's encrypted files, when the process is killed or the disk is full. */
@EnabledOnOs(OS.LINUX)
class EncryptedFaultsTest {
  @Test
  void whatWasWrittenStaysWritten(@TempDir Path folder) throws Exception {
    assertThat(
            CPrograms.run(
                folder,
                "-Wl,--wrap=syscall",
                "src/test/c/encrypted_faults.c",
                "native/src/main/c/mounts/cache.c",
                "native/src/main/c/mounts/encrypted_file.c",
                "native/src/main/c/mounts/write_log.c",
                "native/src/main/c/mounts/trusted_file.c",
                "native/src/main/c/aead.c",
                "native/src/main/c/sha256.c"))
        .as("how many kills, and how many steps on a full disk, were checked")
        .hasSize(2)
        .allMatch(count -> Integer.parseInt(count) > 100);
  }
}
