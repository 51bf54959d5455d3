package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A proxy stands in for its entry class. */
class ProxiesIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.proxies.Main.class)
            .partition("Vault", "Vault.Drawer", "Shape", "Dice", "Savings");
  }

  @ParameterizedTest
  @ValueSource(strings = {"members", "handles", "reflection", "supertypes"})
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @Test
  void hostJarHasNoneOfTheEntryClassesCode() throws IOException {
    try (JarFile jar = new JarFile(app.output.resolve("host.jar").toFile())) {
      byte[] proxy =
          jar.getInputStream(jar.getEntry("com/example/proxies/Vault.class")).readAllBytes();
      assertThat(new String(proxy, StandardCharsets.ISO_8859_1))
          .contains("deposit")
          .doesNotContain("combination", "neverCalledFromOutside");
    }
  }

  @Test
  void runsWithoutTheEntryClassOnTheHost(@TempDir Path other) throws IOException {
    App stripped = App.of(other, com.example.proxies.Main.class);
    stripped.output = app.output;
    Files.delete(stripped.classes.resolve("com/example/proxies/Vault.class"));
    assertThat(stripped.partitioned("members").succeeded()).isEqualTo(app.plain("members").out());
  }
}
