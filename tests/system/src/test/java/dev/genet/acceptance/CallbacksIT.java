package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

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
                "<Callback>java.io.OutputStream</Callback>",
                "<SharedStatic>com.example.callbacks.Main#level</SharedStatic>",
                "<SharedStatic>com.example.callbacks.Main#log</SharedStatic>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"order", "flood", "throwing", "reentrant", "statics"})
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @Test
  void keptCallbackIsAWarningAndThenAnException() throws IOException {
    assertThat(app.report().warnings())
        .singleElement()
        .asString()
        .contains("Counter#keep", "keeps the callback");
    assertThat(app.partitioned("kept").err())
        .contains("EnclaveException: A callback was used after the call");
  }

  @Test
  void fieldOfACallbackIsABuildError(@TempDir Path other) throws IOException {
    App reading =
        App.compile(
            other,
            "public class Main { public static void main(String[] a) { new Entry().run(new Sink()); } }",
            "class Sink { int limit = 2; void take(int value) {} }",
            "class Entry { void run(Sink sink) { sink.take(sink.limit); } }");
    assertThat(reading.configure("Entry", "<Callback>Sink</Callback>").tryPartition().refused())
        .contains("uses the field limit of the callback Sink");
  }

  @Test
  void misuseIsABuildError(@TempDir Path other) throws IOException {
    App asking =
        App.compile(
            other,
            "public class Main { static final int[] FIXED = {}; static Thread worker; public static void main(String[] a) { new Entry().run(() -> 1); } }",
            "interface Oracle { int ask(); }",
            "class Entry { int run(Oracle oracle) { return oracle.ask(); } }");
    assertThat(
            asking
                .configure(
                    "Entry",
                    "<Callback>Oracle</Callback>",
                    "<SharedStatic>Main#worker</SharedStatic>")
                .tryPartition()
                .refused())
        .contains(
            "Entry.java:1", "calls Oracle#ask() on a callback", "Main#worker: cannot be shared");
    assertThat(
            asking
                .configure(
                    "Entry",
                    "<Callback>java.lang.Runnable</Callback>",
                    "<SharedStatic>Main#FIXED</SharedStatic>")
                .tryPartition()
                .refused())
        .contains("No entry method has a parameter of the type java.lang.Runnable", "not final");
  }
}
