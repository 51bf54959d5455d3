package dev.genet.internal.host;

import static dev.genet.internal.codec.CallbackSpecimens.BOUNDARY;
import static dev.genet.internal.codec.CallbackSpecimens.PROFILES;
import static dev.genet.internal.codec.CallbackSpecimens.RULE_OF_LOG;
import static dev.genet.internal.codec.CallbackSpecimens.RULE_OF_REPO;
import static dev.genet.internal.codec.CallbackSpecimens.STRICT_RULE_OF_REPO;
import static dev.genet.internal.codec.CallbackSpecimens.TYPES;
import static dev.genet.internal.codec.CallbackSpecimens.encode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.CallbackSpecimens.Log;
import dev.genet.internal.codec.CallbackSpecimens.Repo;
import dev.genet.internal.codec.Guide;
import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Message;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A hostile enclave gets the host to run only what it offers, each on its own object. */
class HostCallsTest {
  private final CallbackTable table = new CallbackTable();
  private final Log log = line -> {};
  private final Repo repo =
      new Repo() {
        @Override
        public Object exchange(Object open, Object closed) {
          return open;
        }

        @Override
        public int count(int from) {
          return from;
        }
      };
  private final long numberOfRepo = table.send(repo, 0, RULE_OF_REPO);
  private final long numberOfLog = table.send(log, 1, RULE_OF_LOG);
  private HostCalls calls;
  private int runs;

  /** Like the generated one, but it says whether it was given what that relies on. */
  private final Invoker invoker =
      new Invoker() {
        @Override
        public Object invoke(int method, long[] bits, Object[] references) {
          runs++;
          assertThat(references[0]).isSameAs(method == 2 ? log : repo);
          if (method == 2) {
            log.write((String) references[1]);
          }
          return method == 0 ? repo.exchange(references[1], references[2]) : null;
        }
      };

  /** Their constructors would start an enclave, and read a host.jar. */
  @BeforeEach
  void link() throws ReflectiveOperationException {
    ClassLoader loader = getClass().getClassLoader();
    Connection connection = blank(Connection.class, Map.of("callbacks", table));
    set(connection, "incoming", new HostHandles(connection, null, null));
    Linkage linkage =
        blank(
            Linkage.class,
            Map.of(
                "boundary", BOUNDARY,
                "types", TYPES,
                "guide", new Guide(TYPES, PROFILES, loader),
                "loader", loader,
                "operands", new AtomicReferenceArray<>(BOUNDARY.callbacks.methods.size()),
                "invoker", invoker));
    calls = new HostCalls(connection, linkage);
  }

  @Test
  void ofAllCombinationsOnlyTheHonestOnesRun() {
    Map<String, byte[]> tails = new LinkedHashMap<>();
    tails.put("nothing", new byte[0]);
    tails.put("a text", encode(null, "line"));
    tails.put("a list", encode(null, List.of()));
    tails.put("two objects", encode(null, 1, List.of("b")));
    tails.put("four objects", encode(null, 1, 2, 3, 4));
    List<String> ran = new ArrayList<>();
    for (int method = 0; method < 5; method++) {
      for (long object : List.of(0L, -1L, numberOfRepo, numberOfLog, numberOfLog + 1)) {
        for (int rule = 0; rule < 6; rule++) {
          for (Map.Entry<String, byte[]> tail : tails.entrySet()) {
            byte[] call = call(method, object, rule, tail.getValue());
            assertThat(runs(Signal.CALL, call)).isFalse();
            if (runs(Signal.CALLBACK, call) && method != 1) {
              ran.add(method + " on " + object + " by " + rule + " with " + tail.getKey());
            }
          }
        }
      }
    }

    assertThat(ran)
        .containsExactly(
            "0 on " + numberOfRepo + " by " + RULE_OF_REPO + " with two objects",
            "0 on " + numberOfRepo + " by " + STRICT_RULE_OF_REPO + " with two objects",
            "2 on " + numberOfLog + " by " + RULE_OF_LOG + " with a text");
  }

  @Test
  void primitiveMustBeWholeAndAReleasedObjectIsGone() {
    assertThat(runs(Signal.CALLBACK, call(1, numberOfRepo, RULE_OF_REPO, new byte[7]))).isFalse();
    byte[] whole = call(1, numberOfRepo, RULE_OF_REPO, new byte[8]);
    assertThat(runs(Signal.CALLBACK, whole)).isTrue();

    calls.release(new Message(24).putLong(numberOfRepo).putLong(1).putLong(0).cursor());
    assertThat(runs(Signal.CALLBACK, whole)).isFalse();
  }

  @Test
  void damagedCallRunsAsAnHonestOneOrIsRefused() {
    List<byte[]> honest =
        List.of(
            call(0, numberOfRepo, RULE_OF_REPO, encode(null, new int[1], List.of("b"))),
            call(2, numberOfLog, RULE_OF_LOG, encode(null, "line")));
    Random random = new Random(1);
    int rounds = 5000;
    for (int round = 0; round < rounds; round++) {
      byte[] seed = honest.get(round % 2);
      byte[] damaged =
          Arrays.copyOf(seed, seed.length - (round % 7 == 0 ? random.nextInt(seed.length) : 0));
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(round % 3 == 0 ? 256 : 4);
      runs(Signal.CALLBACK, damaged);
    }

    assertThat(runs).isBetween(1, rounds - 1);
  }

  private static byte[] call(int method, long object, int rule, byte[] tail) {
    Message head = new Message(1 << 10).putCount(method).putLong(object).putCount(rule);
    return head.putBytes(tail, 0, tail.length).toBytes();
  }

  /** Requires a result if a method ran, and a refusal if none did. */
  private boolean runs(Signal signal, byte[] bytes) {
    Delivery call = new Delivery(1 << 10);
    call.signal = signal;
    call.message.putBytes(bytes, 0, bytes.length);
    int before = runs;
    Signal answer = calls.answer(call, new Outbox(1 << 20), null);
    assertThat(answer).isEqualTo(runs > before ? Signal.RETURNED : Signal.REFUSED);
    return runs > before;
  }

  private static <T> T blank(Class<T> type, Map<String, Object> fields)
      throws ReflectiveOperationException {
    T made = type.cast(Jdk.constructing(type, Object.class.getConstructor()).newInstance());
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      set(made, field.getKey(), field.getValue());
    }
    return made;
  }

  private static void set(Object holder, String name, Object value)
      throws ReflectiveOperationException {
    Field field = holder.getClass().getDeclaredField(name);
    field.setAccessible(true);
    field.set(holder, value);
  }
}
