package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host on Java 25, whose JDK classes differ from the enclave's. */
@Slow
class NewestHostIT {
  @Test
  void valuesCrossAndNativeAccessIsExplained(@TempDir Path folder) throws IOException {
    Path home = Prerequisites.requireJava(25, "NewestHostIT");
    App app = App.of(folder, com.example.values.Main.class).hostOn(home).partition("Mirror");
    app.jvmOptions.addAll(
        List.of("--illegal-native-access=deny", "--sun-misc-unsafe-memory-access=deny"));
    List.of("in", "out", "copyBack", "graphs", "exceptions", "sharedArray").forEach(app::same);

    app.jvmOptions.removeIf(option -> option.startsWith("--enable-native-access"));
    assertThat(app.partitioned("in").err())
        .containsSubsequence(
            "EnclaveException", "denies native access", "--enable-native-access=ALL-UNNAMED");
  }
}
