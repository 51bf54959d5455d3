package dev.genet.internal.jvm;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativePartsTest {
  private static final int MACHINE_IN_ELF_HEADER = 18;
  private static final byte POWER_PC_64 = 21;

  @Test
  void jdkForAnotherProcessorIsRefused(@TempDir Path foreign) throws IOException {
    Path own = Path.of(System.getProperty("java.home"));
    byte[] library = Files.readAllBytes(own.resolve("lib/libjava.so"));
    library[MACHINE_IN_ELF_HEADER] = POWER_PC_64;
    Files.write(Files.createDirectory(foreign.resolve("lib")).resolve("libjava.so"), library);
    try (Container runtime = ClassPath.openRuntime()) {
      NativeParts.requireSameProcessor(runtime, own);
      assertThatThrownBy(() -> NativeParts.requireSameProcessor(runtime, foreign))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("is for another processor");
    }
  }
}
