package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.Enclave;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Libraries' own test suites give the same verdicts inside an enclave, with the rules that a trace
 * prints.
 */
@Slow
class LibrarySuitesIT {
  private static final Path SUITES = App.CHECKOUT.resolve("tests/system/target/suites");
  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] tests) throws Exception {
          for (String test : tests) {
            try {
              System.out.println(Suite.verdictsOf(test));
            } catch (dev.genet.EnclaveException missed) {
              System.out.println(test + ": " + missed.getMessage());
            }
          }
        }
      }
      """;
  private static final String SUITE =
      """
      import org.junit.runner.*;
      import org.junit.runner.notification.*;
      public class Suite {
        static String verdictsOf(String test) throws Exception {
          java.util.Map<String, String> verdicts = new java.util.TreeMap<>();
          JUnitCore junit = new JUnitCore();
          junit.addListener(new RunListener() {
            public void testStarted(Description one) { verdicts.put(one.toString().replaceAll("[^ -~]", "?"), "passed"); }
            public void testFailure(Failure one) { verdicts.put(one.getDescription().toString().replaceAll("[^ -~]", "?"), "failed"); }
          });
          java.io.PrintStream out = System.out;
          System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
          try {
            Runner runner = Request.aClass(Class.forName(test, false, Suite.class.getClassLoader())).getRunner();
            if (runner instanceof org.junit.runners.ParentRunner<?> parent) parent.setScheduler(new ThreadEach());
            junit.run(runner);
          } finally {
            System.setOut(out);
          }
          StringBuilder lines = new StringBuilder(test);
          verdicts.forEach((name, verdict) -> lines.append("\\n" + verdict + " " + name));
          return lines.toString();
        }

        // A failing test may leave weak entries in a ThreadLocal. On a shared thread, the verdicts
        // of later tests would depend on when the collector ran.
        static class ThreadEach implements org.junit.runners.model.RunnerScheduler {
          public void schedule(Runnable test) {
            java.util.concurrent.CompletableFuture.runAsync(test, task -> new Thread(task).start()).join();
          }
          public void finished() {}
        }
      }
      """;

  @TempDir Path folder;

  /** What is left out takes minutes, draws unseeded random numbers, or depends on timing. */
  @ParameterizedTest
  @CsvSource({
    "commons-codec,Performance|Random|Base(16|32|64)(In|Out)putStream|\\.bm\\.,600",
    "commons-lang3,Abstract|Concurrency|Random|generated|HashSetvBitSet|concurrent|StopWatch|ThreadUtils|FastDate|DurationFormat,2500"
  })
  void verdictsAreThoseOfAPlainRun(String library, String leftOut, int fewestPassed)
      throws IOException {
    App app = App.empty(folder);
    // The enclave's heap, since some tests go by how much memory there is.
    app.jvmOptions.add("-Xmx512m");
    Stream.of(library, library + "-tests", "junit", "hamcrest-core")
        .forEach(name -> app.classPath.add(SUITES.resolve(name + ".jar").toString()));
    App.javac(
        app.classes,
        List.of("-cp", String.join(":", app.classPath) + ":" + App.locationOf(Enclave.class)),
        MAIN,
        SUITE);
    String[] tests = testsIn(SUITES.resolve(library + "-tests.jar"), Pattern.compile(leftOut));
    List<String> plain = app.plain(tests).succeeded().lines().toList();
    assertThat(plain)
        .filteredOn(line -> line.startsWith("passed "))
        .hasSizeGreaterThan(fewestPassed);

    Stream<String> rules =
        app.configure("Suite")
            .trace(tests)
            .succeeded()
            .lines()
            .filter(line -> line.startsWith("<"));
    app.partition(Stream.concat(Stream.of("Suite"), rules).toArray(String[]::new));
    List<String> inside = app.inEnclave(tests).out().lines().toList();
    assertThat(inside).filteredOn(line -> !plain.contains(line)).isEmpty();
    assertThat(inside).hasSameSizeAs(plain);
  }

  private static String[] testsIn(Path jar, Pattern leftOut) throws IOException {
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      return entries.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.matches("[^$]*Test\\.class"))
          .map(name -> name.replace(".class", "").replace('/', '.'))
          .filter(leftOut.asPredicate().negate())
          .sorted()
          .toArray(String[]::new);
    }
  }
}
