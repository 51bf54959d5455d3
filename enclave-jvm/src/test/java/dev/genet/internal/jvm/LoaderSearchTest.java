package dev.genet.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.config.Mount;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoaderSearchTest {
  private static LoaderSearch search;

  @BeforeAll
  static void makeLoaderAndLibrary(@TempDir Path folder) throws Exception {
    Path loader = folder.resolve("loader");
    Files.writeString(loader, "\0/opt/gramine/lib/\0/var/tmp\0/opt/gramine/etc/ld.so.cache\0");
    String library = folder.resolve("libplugins.so").toString();
    String searchPath = "-Wl,--disable-new-dtags,-rpath,$ORIGIN/own:/srv/plugins:build/lib";
    assertThat(
            new ProcessBuilder(
                    "cc", "-shared", "src/test/c/library.c", "-fPIC", searchPath, "-o", library)
                .start()
                .waitFor())
        .isZero();
    search = new LoaderSearch(loader, List.of(Path.of(library)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/opt",
        "/opt/gramine/etc",
        "/opt/gramine/lib/libz.so.1",
        "/srv/plugins",
        "build",
        ""
      })
  void aMountOverWhatTheyReadIsRefused(String path) {
    assertThatThrownBy(() -> search.refuseCovering(mountOf(path)))
        .hasMessageContaining("would let the host choose the enclave's code");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/opt/acme", "/var/tmp", "/srv/plugins/data", "own", "build/data"})
  void aMountBesideItIsAccepted(String path) {
    assertThatCode(() -> search.refuseCovering(mountOf(path))).doesNotThrowAnyException();
  }

  private static Mount mountOf(String path) {
    return new Mount(Mount.Type.PLAIN, Path.of(path), true, null, null, null);
  }
}
