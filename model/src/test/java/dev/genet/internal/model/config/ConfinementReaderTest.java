package dev.genet.internal.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.Diagnostics;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/etc",
        "/etc/acme/..",
        "/etc/ld.so.preload",
        "/etc/nsswitch.conf",
        "/usr/",
        "/usr/local",
        "/lib64",
        "/usr/lib/x86_64-linux-gnu",
        "/usr/lib64/libz.so.1",
        "/lib/glibc-hwcaps/x86-64-v3"
      })
  void aMountOverWhatTheLoaderReadsIsRefused(String path) {
    assertThatThrownBy(() -> mount(path)).hasMessageContaining("since its loader reads there");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/etc/acme", "/etc/hosts", "/usr/share", "/usr/lib/acme", "/library", "lib"})
  void aMountBesideItIsAccepted(String path) {
    assertThat(mount(path).mounts()).map(Mount::spelling).containsExactly(path);
  }

  private static Confinement mount(String path) {
    Diagnostics diagnostics = new Diagnostics();
    BoundaryRules none =
        new BoundaryRules(
            Map.of(), null, null, false, CallbackRules.NONE, List.of(), List.of(), List.of());
    Confinement confinement =
        new ConfinementReader(Path.of("genet.xml"), diagnostics, none)
            .read(List.of(new Rule("Mount", path, Map.of("type", "plain"), "genet.xml:1")));
    diagnostics.failIfAnyError();
    return confinement;
  }
}
