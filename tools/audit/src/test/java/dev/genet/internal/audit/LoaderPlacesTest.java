package dev.genet.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoaderPlacesTest {
  @Test
  void theLoaderAndTheLibrariesNameTheirOwn(@TempDir Path folder) throws Exception {
    Path own = Files.createDirectories(folder.resolve("runtime/gramine/lib"));
    Files.writeString(
        own.resolve("ld-linux-x86-64.so.2"), "\0/opt/g/lib/\0/var/tmp\0/opt/g/etc/ld.so.cache\0");
    Process compiler =
        new ProcessBuilder(
                "cc", "-shared", "-xc", "/dev/null", "-o", "libx.so", "-Wl,-rpath,$ORIGIN:/srv/x:y")
            .directory(own.toFile())
            .start();
    assertThat(compiler.waitFor()).isZero();
    assertThat(LoaderPlaces.namedIn(folder, List.of("runtime/gramine/lib/libx.so")).places())
        .map(Path::toString)
        .containsExactly("/opt/g/lib", "/opt/g/etc/ld.so.cache", "/srv/x", "/genet/work/y");
  }
}
