package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.codec.CallbackSpecimens.Intruder;
import dev.genet.internal.codec.CallbackSpecimens.Note;
import dev.genet.internal.codec.CallbackSpecimens.RepoStub;
import dev.genet.internal.wire.Bytes;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/** Runs Jazzer with a fixed seed, for as many seconds as {@code genet.fuzzSeconds} says. */
class DecoderFuzzTest {
  /**
   * These look for user input in regular expressions and class names, which a codec has by design.
   */
  private static final List<String> UNWANTED_DETECTORS =
      List.of("RegexInjection", "RegexRoadblocks", "ReflectiveCall", "Deserialization");

  @Test
  void everyOutcomeIsAResultOrARefusal() throws Exception {
    Path work = Files.createTempDirectory(Path.of("target"), "fuzz").toAbsolutePath();
    Path corpus = Files.createDirectory(work.resolve("corpus"));
    for (Object seed : seeds()) {
      add(corpus, DecoderFuzzer.REQUEST, Specimens.encode(seed));
    }
    for (BiFunction<List<Object>, List<Object>, Object> host : hosts()) {
      Message answer = new DecoderFuzzer.Arguments().call.answerOf(host);
      add(corpus, DecoderFuzzer.ANSWER, answer);
      add(corpus, DecoderFuzzer.ANSWER_BY_TWO_RULES, answer);
    }
    Path log = work.resolve("log");
    Process jazzer =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                // Hashing a URL looks its host up. With this, no lookup leaves the process.
                "-Djdk.net.hosts.file=/dev/null",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + DecoderFuzzer.class.getName(),
                "--instrumentation_includes=dev.genet.**",
                UNWANTED_DETECTORS.stream()
                    .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
                    .collect(Collectors.joining(":", "--disabled_hooks=", "")),
                "-seed=1",
                "-timeout=20",
                "-max_total_time=" + Integer.getInteger("genet.fuzzSeconds", 5),
                corpus.toString())
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(jazzer.waitFor()).as("Jazzer's status; see %s", log).isZero();
    assertThat(Files.readString(log, StandardCharsets.ISO_8859_1))
        .containsPattern("Done \\d+ runs");
  }

  private static void add(Path corpus, int kind, Message message) throws IOException {
    byte[] bytes =
        new Message(1 << 24).putByte(kind).putBytes(message.toBytes(), 0, message.size()).toBytes();
    Files.write(corpus.resolve(Bytes.sha256(bytes)), bytes);
  }

  /** Some are honest and some are not. Each gets the lists of {@link OpenCall#argument}. */
  @SuppressWarnings("unchecked")
  private static List<BiFunction<List<Object>, List<Object>, Object>> hosts() {
    return List.of(
        (open, closed) -> new Specimens.Pair(closed, new RepoStub()),
        (open, closed) -> new HashSet<>(List.of(open.get(0), closed.get(1))),
        (open, closed) -> List.of(new Intruder()),
        (open, closed) ->
            ((Note) open.get(0)).load = new ArrayList<>(List.of(open, new RepoStub())),
        (open, closed) -> ((Note) open.get(0)).rank++,
        (open, closed) -> ((Note) closed.get(0)).load = "changed",
        (open, closed) -> ((Map<Object, Object>) open.get(1)).put(List.of(1), closed),
        (open, closed) -> ((int[]) open.get(2))[1]++ + ((int[]) closed.get(2))[1]++,
        (open, closed) -> ((List<Object>) Probes.wrappedBy(open.get(3), List.class)).add("more"),
        (open, closed) -> open.set(2, closed.get(2)));
  }

  @SuppressWarnings("UnnecessaryStringBuilder")
  private static List<Object> seeds() throws Exception {
    Specimens.Cell cell = new Specimens.Cell();
    cell.left = new Specimens.Pair(cell, new HashSet<>(Set.of(cell)));
    cell.right = cell.left;
    Exception fault = new Specimens.Fault();
    fault.addSuppressed(new URISyntaxException("input", "reason", 1));
    Stream.of(fault, fault.getSuppressed()[0])
        .forEach(
            thrown ->
                thrown.setStackTrace(
                    new StackTraceElement[] {new StackTraceElement("a", "b", "c", 1)}));
    Specimens.Bag bag = new Specimens.Bag();
    bag.put(List.of(1L), Optional.of(2.0));
    return List.of(
        cell,
        fault,
        bag,
        new Thread(),
        "é€",
        new int[][] {{1}},
        new Object[] {'c', true},
        new BigDecimal("1.5"),
        new StringBuilder("a"),
        Object[].class,
        new TreeMap<>(Map.of("a", 1)),
        new LinkedHashMap<>(Map.of(1, 2)),
        Map.of(1, 2),
        Set.of(1, 2, 3),
        Arrays.<Object>asList(1, 2),
        Collections.unmodifiableList(new ArrayList<>(List.of(1))),
        Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))),
        Collections.nCopies(3, "a"),
        EnumSet.of(DayOfWeek.MONDAY),
        new PriorityQueue<>(Comparator.<String>reverseOrder()),
        new ArrayBlockingQueue<>(2),
        new Properties(),
        Map.entry(1, 2),
        ByteBuffer.allocateDirect(2),
        CharBuffer.wrap(new char[2]),
        ZonedDateTime.parse("2020-01-01T00:00Z[UTC]"),
        GregorianCalendar.from(ZonedDateTime.parse("2020-01-01T00:00Z")),
        Pattern.compile("a+"),
        Locale.GERMANY,
        new SecretKeySpec(new byte[2], "AES"));
  }
}
