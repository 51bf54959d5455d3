package dev.genet.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLibrariesTest {
  private static final Path NIO = Path.of(System.getProperty("java.home"), "lib/libnio.so");

  @Test
  void libraryNamesThoseThatItLinksTo() throws IOException {
    assertThat(NativeLibraries.neededBy(NIO)).contains("libjava.so", "libnet.so");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 16, 40, 64, 1000, 20_000})
  void libraryThatIsCutShortIsRefused(int length, @TempDir Path folder) throws IOException {
    Path cut =
        Files.write(folder.resolve("libcut.so"), Arrays.copyOf(Files.readAllBytes(NIO), length));
    assertThatThrownBy(() -> NativeLibraries.neededBy(cut))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is not a shared library");
  }
}
