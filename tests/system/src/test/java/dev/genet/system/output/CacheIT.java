package dev.genet.system.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build gives the same bytes whatever its cache holds. */
class CacheIT {
  private static final String LINKING = "Shredding the JDK";
  private static final String MAIN =
      "public class Main { public static void main(String[] a) { System.out.println(new Entry().get(4)); } }";

  @TempDir Path folder;

  private App program(String name, String answer, String... rules) throws IOException {
    return App.compile(folder.resolve(name), MAIN, entry(answer))
        .configure(Stream.concat(Stream.of("Entry"), Stream.of(rules)).toArray(String[]::new));
  }

  private static String entry(String answer) {
    return "class Entry { String get(int n) { return " + answer + "; } }";
  }

  private static void edit(App app, String answer) throws IOException {
    App.javac(app.classes, List.of(), entry(answer));
  }

  /** All share this test's cache, which begins empty. */
  private ProcessBuilder command(App app, String... more) {
    return ColdGenet.command(folder, List.of(), app.partitionArguments(more));
  }

  private String build(App app, String... more) {
    return Outcome.of(command(app, more)).succeeded();
  }

  private Path cache() {
    return folder.resolve("build-cache");
  }

  private static Map<String, String> bytesOf(App app) throws IOException {
    return FileDigests.below(app.output);
  }

  private void assertSameWithoutCache(App app) throws IOException {
    Map<String, String> cached = bytesOf(app);
    Map<String, String> entries = FileDigests.below(cache());
    assertThat(build(app, "--no-cache")).contains(LINKING);
    assertThat(bytesOf(app)).isEqualTo(cached);
    assertThat(FileDigests.below(cache())).isEqualTo(entries);
  }

  @Test
  void anEditReusesTheJdkAndGivesTheBytesOfAColdBuild() throws IOException {
    App app = program("app", "\"first \" + n");
    assertThat(build(app)).contains(LINKING);
    assertThat(build(app)).contains("is up to date", "Signed by").doesNotContain("Wrote");

    edit(app, "\"second \" + (n + 1)");
    assertThat(build(app)).contains("Wrote").doesNotContain(LINKING);
    assertThat(app.same()).isEqualTo("second 5\n");
    try (Stream<Path> files = Files.walk(app.output)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(Files.getAttribute(file, "unix:nlink")).isEqualTo(1));
    }
    assertSameWithoutCache(app);
  }

  @Slow
  @Test
  void anEditThatNeedsMoreOfAWovenJdkGetsItAndTheNextReusesThat() throws IOException {
    App app = program("app", "\"first \" + n", App.tracking("explicit"));
    build(app);
    edit(app, "java.time.Year.of(2020 + n).atDay(60).toString()");
    assertThat(build(app)).contains(LINKING);
    assertThat(app.same()).isEqualTo("2024-02-29\n");

    edit(app, "java.time.Year.of(2021 + n).atDay(60).toString()");
    assertThat(build(app)).contains("Wrote").doesNotContain(LINKING);
    assertThat(app.same()).isEqualTo("2025-03-01\n");
    assertSameWithoutCache(app);
  }

  @Slow
  @Test
  void killsConcurrentBuildsAndDamageChangeNoByte() throws Exception {
    App one = program("one", "\"ran\"");
    App other = program("other", "\"ran\"");
    Process killed = command(one).start();
    assertThat(killed.inputReader().lines().anyMatch(line -> line.startsWith("Packing"))).isTrue();
    killed.destroyForcibly().waitFor();

    CompletableFuture<String> beside = CompletableFuture.supplyAsync(() -> build(other));
    build(one);
    assertThat(beside.join()).contains("Wrote");
    Map<String, String> expected = bytesOf(one);
    assertThat(bytesOf(other)).isEqualTo(expected);

    // The layer is lost, and what names it is not.
    damage("library-*");
    Files.writeString(one.output.resolve("runtime/release"), "damaged");
    assertThat(build(one)).contains(LINKING);
    assertThat(bytesOf(one)).isEqualTo(expected);

    damage("*");
    assertThat(build(one)).contains(LINKING);
    assertThat(bytesOf(one)).isEqualTo(expected);

    Files.delete(one.output.resolve("host.jar"));
    assertThat(build(one)).contains("Wrote").doesNotContain(LINKING);
    assertThat(bytesOf(one)).isEqualTo(expected);
  }

  private void damage(String entries) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(cache(), entries + ".entry")) {
      for (Path file : files) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length * 2 / 3] ^= 1;
        Files.write(file, bytes);
      }
    }
  }

  @Test
  void planPrintsWhatIsKeptAndWritesNoOutput() throws IOException {
    App app = program("app", "\"ran\"");
    List<String> plan =
        List.of("plan", "--config", app.config.toString(), "--classpath", app.classes.toString());
    assertThat(Outcome.ofGenet(plan).succeeded()).contains("Entry#get(int)");
    assertThat(app.output).doesNotExist();
    app.configure("Entyr");
    assertThat(Outcome.ofGenet(plan).refused()).contains("There is no class Entyr");
  }
}
