package dev.genet.system.boundary;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Callbacks and shared statics. */
class CallbacksIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.callbacks.Main.class)
            .partition(
                "Counter",
                "<Callback>com.example.callbacks.Counter.Listener</Callback>",
                "<Callback>java.util.function.Consumer</Callback>",
                "<Callback>java.util.function.IntSupplier</Callback>",
                "<Callback>java.io.OutputStream</Callback>",
                "<SharedStatic>com.example.callbacks.Main#level</SharedStatic>",
                "<SharedStatic>com.example.callbacks.Main#log</SharedStatic>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"order", "flood", "throwing", "reentrant", "statics", "kept"})
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @Test
  void droppedCallbacksDoNotFillTheHostsHeap() {
    app.jvmOptions.add("-Xmx64m");
    try {
      app.same("large");
    } finally {
      app.jvmOptions.clear();
    }
  }
}
