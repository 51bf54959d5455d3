package dev.genet.system.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.Enclave;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Equal output is not enough for the differential harness: an enclave must have answered. */
class HarnessIT {
  private static final String UNPROVEN = "the calls that an enclave answered";

  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.compile(
                folder,
                """
                public class Main {
                  public static void main(String[] a) {
                    try { System.out.println(a[0].equals("call") ? new Entry().get() : a[0].equals("differ") ? new Entry().caller() : "ran"); }
                    catch (dev.genet.EnclaveException e) { System.out.println("ran"); } } }
                """,
                """
                class Entry {
                  String get() { return "ran"; }
                  String caller() { return new Throwable().getStackTrace()[1].getClassName(); } }
                """)
            .partition("Entry");
  }

  @Test
  void passesWhenAnEnclaveAnswers() {
    assertThat(app.same("call")).isEqualTo("ran\n");
  }

  @Test
  void failsWhenTheOutputDiffers() {
    assertThatThrownBy(() -> app.same("differ")).hasMessageContaining("[\"Main\"]");
  }

  @Test
  void failsWhenTheProgramNeverCallsItsEnclave() {
    assertThatThrownBy(() -> app.same("idle")).hasMessageContaining(UNPROVEN);
  }

  @Test
  void failsWhenHostJarHasNoProxies(@TempDir Path other) throws IOException {
    App bare = sameClassesIn(other);
    Files.copy(App.locationOf(Enclave.class), bare.output.resolve("host.jar"));
    assertThatThrownBy(() -> bare.same("call")).hasMessageContaining(UNPROVEN);
  }

  @Test
  void failsWhenTheEnclaveDoesNotStart(@TempDir Path other) throws IOException {
    App bare = sameClassesIn(other);
    Files.copy(app.output.resolve("host.jar"), bare.output.resolve("host.jar"));
    assertThatThrownBy(() -> bare.same("call")).hasMessageContaining(UNPROVEN);
  }

  private static App sameClassesIn(Path other) throws IOException {
    App bare = App.empty(other);
    bare.classPath.addAll(app.classPath);
    Files.createDirectory(bare.output);
    return bare;
  }
}
