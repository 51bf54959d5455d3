package dev.genet.system.confinement;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.mounts.Main;
import dev.genet.internal.host.Gramine;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Owner;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that needs an SGX device. */
class SgxHardwareIT {
  @BeforeAll
  static void requireDevice() {
    Prerequisites.require(
        Files.isWritable(Gramine.SGX_DEVICE),
        "SgxHardwareIT",
        "a CPU with SGX, and the right to use " + Gramine.SGX_DEVICE);
    Prerequisites.requireGramine("SgxHardwareIT");
  }

  @Test
  void filesBehaveAsInThePlainProgram(@TempDir Path folder) throws IOException {
    MountedApp mounted = new MountedApp(folder, "sgx");
    assertThat(mounted.run("exercise vault 1", "read known/a.txt"))
        .containsExactlyElementsOf(
            mounted.app.plain("exercise open 1", "read known/a.txt").succeeded().lines().toList());
  }

  @Test
  void theCpuGivesALaterVersionTheKeysOfAnEarlierOne(@TempDir Path folder) throws IOException {
    App app = App.of(folder, Main.class);
    assertThat(sealing(app, 1).partitioned("seal early old", "write vault/a kept").succeeded())
        .contains("vault/a");
    assertThat(sealing(app, 2).partitioned("unseal early", "read vault/a").succeeded().lines())
        .containsExactly("old", "kept");
    assertThat(sealing(app, 1).partitioned("read vault/a").succeeded())
        .contains("a later security version");
  }

  @Test
  void theOwnerGrantsToTheMeasuredEnclave(@TempDir Path folder) throws Exception {
    String collateral = System.getProperty("genet.collateral", "");
    Prerequisites.require(
        !collateral.isEmpty(),
        "SgxHardwareIT's quote",
        "aesmd, and this platform's collateral in -Dgenet.collateral");
    Path key = folder.resolve("owner.pem");
    Files.writeString(folder.resolve("keys.txt"), MountedApp.KEYS);
    App app =
        App.of(folder, Main.class)
            .partition(
                "Inside",
                "<Backend>sgx</Backend>",
                Owner.ruleOf(key),
                "<Mount type='encrypted' key='records'>shared</Mount>");
    List<String> policy =
        List.of(
            "--collateral", collateral,
            "--mrenclave", app.report().housing().sgx().mrenclave(),
            "--accept-tcb", System.getProperty("genet.tcb", "UpToDate"));
    try (Owner owner = new Owner(key, policy, "--keys", "keys.txt")) {
      app.jvmOptions.add("-Dgenet.keyService=" + owner.address);
      assertThat(app.partitioned("write shared/a text", "read shared/a").succeeded())
          .endsWith("text\n");
      assertThat(owner.grants()).isOne();
    }
  }

  private static App sealing(App app, int version) throws IOException {
    return app.partition(
        "Inside",
        "<Backend>sgx</Backend>",
        "<Version security='" + version + "'/>",
        "<Mount type='encrypted'>vault</Mount>");
  }
}
