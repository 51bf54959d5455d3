package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values cross as the design's rule says: the program cannot tell that it is partitioned. */
class ValuesIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app = App.of(folder, com.example.values.Main.class).partition("Mirror");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in", "out", "copyBack", "graphs", "exceptions", "large", "sharedArray"})
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @Test
  void stackTraceShowsBothSides() {
    assertThat(app.partitioned("trace").succeeded())
        .containsSubsequence(
            "Mirror.raise(Mirror.java:",
            "Dispatcher.dispatch",
            "Mirror.raise(",
            "Main.main(Main.java:");
  }

  @Test
  void whatCannotCrossIsNamedAndTheEnclaveServesOn() {
    assertThat(app.partitioned("refusals").succeeded())
        .containsSubsequence(
            "InputRejectedException",
            "value[*] is a java.lang.Thread",
            "no codec for java.lang.Thread",
            "InputRejectedException",
            "a lambda",
            "InputRejectedException",
            "Raise <Limits bytes",
            "InputRejectedException",
            "Hashed changes text again",
            "OutputBlockedException",
            "no codec for java.util.Random",
            "EnclaveException",
            "java.util.Random",
            "Holding: held",
            "still serving");
  }

  @Test
  void everyKeptClassVerifies() throws Exception {
    app.assertEnclaveVerifies();
  }
}
