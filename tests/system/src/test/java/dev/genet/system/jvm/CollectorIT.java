package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.heap.Mutator;
import com.example.heap.Promises;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The three-generation collector, against the JDK's Serial. */
@Slow
class CollectorIT {
  private static final String VERIFY =
      "-XX:+UnlockDiagnosticVMOptions -XX:+VerifyBeforeGC -XX:+VerifyAfterGC ";
  private static final long SEED = Long.getLong("genet.seed", 1);

  private static final boolean IS_17 = Runtime.version().feature() == 17;
  private static final List<String> THREADS =
      IS_17 ? List.of("-Dvirtual=false") : List.of("-Dvirtual=false", "-Dvirtual=true");
  private static final String OTHER_HEADERS =
      IS_17
          ? "-XX:+UseBiasedLocking -XX:BiasedLockingStartupDelay=0"
          : "-XX:+UseCompactObjectHeaders -Xshare:off";

  static Path home;

  @BeforeAll
  static void findJvm() {
    String named = System.getProperty("genet.jvmHome");
    home = named != null ? Path.of(named) : Prerequisites.requireTrimmedJvm("CollectorIT");
  }

  private static Outcome java(String command, String options, Class<?> main, Object... arguments) {
    return Outcome.of(
        Stream.of(
                List.of(command, "-cp", App.locationOf(main)),
                List.of(options.split(" +", -1)),
                List.of(main.getName()),
                List.of(arguments))
            .flatMap(List::stream)
            .map(Object::toString)
            .toList());
  }

  private static Outcome threeGen(String options, Class<?> main, Object... arguments) {
    return java(home + "/bin/java", "-Xlog:gc*:stderr " + options, main, arguments);
  }

  private static String serial(String threads, Class<?> main, Object... arguments) {
    return java(App.jdkTool("java"), "-XX:+UseSerialGC -Xmx64m " + threads, main, arguments)
        .succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    // The heap, the new and middle generations, the threshold, steps, slots, and other options.
    "64m, 2m,   8m,   50,  400000, 13, -XX:+UseThreeGenGC",
    "16m, 64k,  64k,  50,  100000, 11, -XX:-UseTLAB",
    "16m, 128k, 1m,   0,   200000, 12, -XX:MaxTenuringThreshold=0",
    "16m, 256k, 512k, 100, 200000, 12, -XX:-UseCompressedOops",
    "32m, 4m,   256k, 25,  400000, 13, HEADERS",
    "32m, 1m,   4m,   50,  100000, 13, -Xint",
    "16m, 512k, 2m,   50,  300000, 13, -Xbatch -XX:+UseCondCardMark",
    "16m, 6m,   8m,   75,  300000, 13, -XX:ObjectAlignmentInBytes=32",
    "8m,  2m,   4m,   50,  300000, 12, -Xshare:off"
  })
  void mutatorGivesSerialsChecksum(
      String heap, String young, String middle, int threshold, int steps, int slots, String more) {
    long seed = SEED * 31 + (heap + young + middle).hashCode();
    String options =
        "-Xmx%s -Xmn%s -XX:ThreeGenMiddleSize=%s -XX:ThreeGenPromotionThreshold=%d %s"
            .formatted(heap, young, middle, threshold, more.replace("HEADERS", OTHER_HEADERS));
    for (String threads : THREADS) {
      Outcome run =
          threeGen(
              (Boolean.getBoolean("genet.verifyHeap") ? VERIFY : "") + threads + " " + options,
              Mutator.class,
              seed,
              steps,
              slots);

      assertThat(run.succeeded())
          .startsWith("checksum")
          .isEqualTo(serial(threads, Mutator.class, seed, steps, slots));
      assertThat(run.err()).contains("Pause Young", "Pause Middle", "Pause Full");
    }
  }

  @Test
  void theRememberedSetStaysTrue() {
    Outcome run =
        threeGen(
            VERIFY + THREADS.get(THREADS.size() - 1) + " -Xmx8m -Xmn512k -XX:ThreeGenMiddleSize=1m",
            Mutator.class,
            SEED,
            80_000,
            12);
    assertThat(run.succeeded())
        .isEqualTo(serial(THREADS.get(THREADS.size() - 1), Mutator.class, SEED, 80_000, 12));
    assertThat(run.err()).contains("Pause Middle", "Verifying After GC");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xms64m", "-Xmn1m -XX:ThreeGenMiddleSize=2m", "-Xmn24m -Xms26m"})
  void keepsJavasPromises(String sizes) {
    Outcome run = threeGen("-Xmx64m " + sizes, Promises.class);
    assertThat(run.succeeded())
        .doesNotContain("false")
        .isEqualTo(serial(THREADS.get(0), Promises.class));
  }

  @Test
  void promotesOnlyWhatPassesTheThreshold() {
    String log =
        threeGen(
                "-Xmx64m -Xmn1m -XX:ThreeGenMiddleSize=8m -XX:ThreeGenPromotionThreshold=25",
                Mutator.class,
                SEED,
                400_000,
                13)
            .err();
    assertThat(log)
        .contains("New Generation: 1M", "Middle Generation: 8M", "Old Generation: 55M")
        .contains("Promotion Threshold: 25%")
        .containsPattern("Pause Middle \\(Allocation Failure\\) \\d+M->\\d+M\\(\\d+M\\) [\\d.]+ms");
    // Promotion stops within one object of the threshold.
    assertThat(
            Pattern.compile("Middle: \\d+K->(\\d+)K Old: (\\d+)K->(\\d+)K").matcher(log).results())
        .filteredOn(sizes -> Long.parseLong(sizes.group(3)) > Long.parseLong(sizes.group(2)))
        .isNotEmpty()
        .allSatisfy(sizes -> assertThat(Long.parseLong(sizes.group(1))).isBetween(1960L, 2048L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseSerialGC",
        "-XX:+UseG1GC",
        "-XX:+UseParallelGC",
        "-XX:+UseZGC",
        "-agentlib:jdwp=help",
        "-XX:StartFlightRecording",
        "-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI",
        "-Dcom.sun.management.jmxremote"
      })
  void lacksWhatWasTrimmed(String option) {
    Outcome run = threeGen(option, Mutator.class, SEED, 1, 4);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out() + run.err()).containsPattern("not supported|Unrecognized VM option");
  }
}
