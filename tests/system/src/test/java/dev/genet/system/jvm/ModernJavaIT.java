package dev.genet.system.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Java 21 and 25 brought, with the JDK that runs the tests on both sides. */
class ModernJavaIT {
  private static final int RELEASE = Runtime.version().feature();

  @TempDir Path folder;

  @BeforeAll
  static void needs21() {
    needs(21);
  }

  private static void needs(int release) {
    Prerequisites.require(RELEASE >= release, "ModernJavaIT", "to run on JDK " + release);
  }

  /** Its entry class is Inside. */
  private App program(int release, String name) throws IOException {
    needs(release);
    String source =
        Resources.toString(
            Resources.getResource("modern/%d/%s.java".formatted(release, name)), UTF_8);
    App app = App.empty(folder).mainClass(name);
    // The name of a compact file's class is that of the file.
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    Outcome.of(List.of(App.jdkTool("javac"), "-d", app.classes.toString(), file.toString()))
        .succeeded();
    return app;
  }

  private static void assertVerifies(App app) {
    Outcome.ofGenet(List.of("verify", app.output.toString(), "--against", app.classes.toString()))
        .succeeded();
  }

  @ParameterizedTest
  @CsvSource({"21, Patterns", "21, Sequences", "25, Compact", "25, Quantum"})
  void runsAsThePlainProgram(int release, String name) throws IOException {
    App app = program(release, name).partition(name + "$Inside");
    app.same();
    assertVerifies(app);
  }

  /** With one carrier, the program ends only if no waiting thread holds it. */
  @Test
  void virtualThreadsWaitWithoutTheirCarrier() throws IOException {
    App app =
        program(21, "Virtual").partition("Virtual$Inside", "<Callback>Virtual$Prices</Callback>");
    app.jvmOptions.addAll(
        List.of(
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-Djdk.virtualThreadScheduler.maxPoolSize=1"));
    assertThat(app.same()).startsWith("6100\ninterrupted\n").endsWith("\n8\n");
  }

  @Test
  void foreignFunctionsAreReportedAsNativeCode() throws IOException {
    App app = program(25, "Foreign").partition("Foreign$Inside");
    assertThat(app.same()).endsWith("5[3, 1][1, 2, 3]\n");
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString())).succeeded())
        .contains("foreign functions");
  }

  @Test
  void foreignFunctionOfANativeLibrary() throws IOException {
    needs(25);
    Path source =
        Files.writeString(folder.resolve("twice.c"), "int twice(int n) { return 2 * n; }");
    Outcome.of(List.of("cc", "-shared", "-fPIC", "-o", folder + "/libtwice.so", source.toString()))
        .succeeded();
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) throws Throwable { System.out.println(new Box().twice(21)); } }",
            """
            import java.lang.foreign.*;
            class Box { int twice(int n) throws Throwable {
              System.loadLibrary("twice");
              return (int) Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().findOrThrow("twice"),
                  FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT)).invokeExact(n); } }""");
    app.jvmOptions.add("-Djava.library.path=" + folder);
    assertThat(app.configure("Box").tryPartition().err()).contains("looks for foreign functions");
    Outcome build =
        app.configure("Box", "<NativeLibrary>libtwice.so</NativeLibrary>").tryPartition();
    assertThat(build.succeeded() + build.err()).doesNotContain("[GEN310]");
    assertThat(app.same()).isEqualTo("42\n");
  }

  @Test
  void scopedValueThatBothSidesUseIsRefused() throws IOException {
    needs(25);
    App app =
        App.compile(
            folder,
            """
            public class Main { static final ScopedValue<String> USER = ScopedValue.newInstance();
              public static void main(String[] a) { ScopedValue.where(USER, "ada").run(() -> System.out.println(new Box().user())); } }""",
            "class Box { String user() { return Main.USER.orElse(\"nobody\"); } }");
    assertThat(app.configure("Box").tryPartition().refused()).contains("Main#USER", "[GEN217]");
  }

  @Slow
  @ParameterizedTest
  @ValueSource(strings = {"explicit", "implicit"})
  void taintFollowsWhatIsNew(String mode) throws IOException {
    String[] ways =
        "pattern reversed gatherer scoped virtual segment heap fill copy result written derived signed"
            .split(" ");
    App app =
        program(25, "Leaks")
            .partition(
                "Leaks$Inside", "<Taint>" + mode + "</Taint><Secret>Leaks$Inside#secret</Secret>");
    assertThat(app.partitioned(ways).succeeded().lines())
        .hasSize(ways.length)
        .allSatisfy(line -> assertThat(line).contains("result is secret"));
    assertVerifies(app);
  }
}
