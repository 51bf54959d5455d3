package dev.genet.system.confinement;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.mounts.Main;
import dev.genet.internal.host.Gramine;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Manifests and measurements. None of this needs SGX hardware. */
class GramineIT {
  @TempDir Path folder;

  @Test
  void theDifferentialTestsAlsoRunUnderGramine() throws IOException {
    Prerequisites.requireGramine("each differential test's run under gramine-direct");
    App app =
        App.compile(
                folder,
                "public class Main { public static void main(String[] a) { System.out.println(Inside.twice(21)); } }",
                "class Inside { static int twice(int n) { System.err.println(n); return 2 * n; } }")
            .partition("Inside");
    assertThat(app.same()).isEqualTo("42\n");
    assertThat(app.underGramine().report().protection().get(0))
        .contains("gramine-direct", "no hardware protection");
  }

  @Test
  void withoutGramineNothingWeakerIsBuilt() throws IOException {
    App app = App.of(folder, Main.class).configure("Inside", "<Backend>sgx</Backend>");
    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"),
                "-cp",
                System.getProperty("java.class.path"),
                "dev.genet.internal.cli.Genet"));
    command.addAll(app.partitionArguments());
    ProcessBuilder partition = new ProcessBuilder(command);
    partition.environment().put("PATH", folder.toString());
    assertThat(Outcome.of(partition).refused()).contains("Install Gramine 1.9");
    assertThat(app.output).doesNotExist();
  }

  @Test
  void aFolderNeedsGramineButNoModesOrFixedPath() throws IOException {
    Prerequisites.requireGramine("GramineIT's moved folder");
    MountedApp mounted = new MountedApp(folder, "gramine-direct");
    mounted.reorder("product 1", "product 1");
    mounted.app.output = Files.move(mounted.app.output, folder.resolve("moved \"é\" here"));
    try (Stream<Path> files = Files.walk(mounted.app.output)) {
      files.filter(Files::isRegularFile).forEach(file -> file.toFile().setExecutable(false, false));
    }
    assertThat(mounted.run("read known/a.txt", "listen", "start"))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("first"),
            // From Java 21 on, the subclass is no longer wrapped.
            line -> assertThat(line).matches("java.net.(Socket|Bind)Exception: .*no sockets.*"),
            line -> assertThat(line).startsWith("java.io.IOException"));
    assertThat(verify(mounted.app).succeeded()).doesNotContain("MRENCLAVE");

    mounted.app.environment.put("PATH", folder.toString());
    assertThat(mounted.one("read known/a.txt")).contains("EnclaveException", "Install Gramine 1.9");
  }

  @Test
  void twoBuildsAndTheAuditorAgreeOnTheMeasurement() throws IOException {
    Prerequisites.requireGramine("GramineIT's measurement");
    MountedApp mounted = new MountedApp(folder, "sgx");
    App app = mounted.app;
    Report.Sgx first = app.report().housing().sgx();
    assertThat(verify(app).succeeded())
        .contains("not by hardware: " + first.mrenclave(), first.mrsigner(), "name that signer");
    assertThat(Files.readAllLines(app.output.resolve("runtime/genet/jail.txt")))
        .contains("mrsigner " + first.mrsigner());
    assertThat(Files.readString(app.output.resolve("runtime/gramine/enclave.manifest.sgx")))
        .contains("debug = false", "enclave_size = \"1048576M\"")
        .doesNotContain("insecure", folder.toString());
    if (!Files.exists(Gramine.SGX_DEVICE)) {
      assertThat(mounted.one("pid")).contains("EnclaveException", "has no /dev/sgx_enclave");
    }

    app.output = folder.resolve("second");
    assertThat(app.tryPartition("--no-cache").succeeded()).contains(first.mrenclave(), "not run");
    assertThat(app.report().housing().sgx()).isEqualTo(first);

    mounted.app.output = Files.move(app.output, folder.resolve("out"));
    mounted.reorder("read-only shown", "plain shown");
    assertThat(verify(app).err() + verify(app).out())
        .contains("does not trust runtime/genet/jail.txt");
    Path manifest = app.output.resolve("runtime/gramine/enclave.manifest.sgx");
    Files.writeString(
        manifest,
        Files.readString(manifest).replace("[loader]", "[loader]\ninsecure__use_host_env = true"));
    mounted.reorder("plain shown", "read-only shown");
    Outcome loosened = verify(app);
    assertThat(loosened.status()).isOne();
    assertThat(loosened.out() + loosened.err())
        .contains("loader.insecure__use_host_env", "enclave.sig signs another");
  }

  private static Outcome verify(App app) {
    return Outcome.ofGenet(List.of("verify", app.output.toString()));
  }
}
