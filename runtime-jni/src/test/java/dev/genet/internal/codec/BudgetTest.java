package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Short messages that would cost much are refused, and large honest ones are not. */
@SuppressWarnings("JdkObsolete")
class BudgetTest {
  private static final int KEYS = 40_000;

  /** Encodes a list, and then relabels it, since building the real container would take as long. */
  private static Message relabelled(List<?> elements, Class<?> container, int... data) {
    Cursor honest = Specimens.encode(new ArrayList<>(elements)).cursor();
    Message forged = new Message(1 << 24).putFixed(honest.getFixed(3), 3);
    byte[] laterData = new byte[honest.getInt()];
    honest.getBytes(laterData, 0, laterData.length);
    forged.putInt(data.length + laterData.length);
    Arrays.stream(data).forEach(forged::putByte);
    forged.putBytes(laterData, 0, laterData.length).putInt(honest.getInt());
    forged.putInt(Specimens.TYPES.numberOf(container)).putInt(data.length);
    honest.skip(2 * Integer.BYTES);
    while (honest.remaining() > 0) {
      forged.putInt(honest.getInt());
    }
    return forged;
  }

  private static List<Object> keys(IntFunction<Object> key) {
    return IntStream.range(0, KEYS).mapToObj(key).toList();
  }

  static Stream<Message> costly() {
    Object nested = List.of();
    for (int depth = 0; depth < 60; depth++) {
      nested = depth % 2 == 0 ? List.of(nested, nested) : new Specimens.Pair(nested, nested);
    }
    int table = Setup.hashtableSize(KEYS / 2);
    return Stream.of(
        relabelled(List.of(nested), HashSet.class, 16),
        relabelled(keys(i -> List.of(i, -31 * i)), HashSet.class, 16),
        relabelled(keys(i -> List.of(i, -31 * i)), ConcurrentHashMap.class, 16),
        relabelled(keys(i -> i * table), Hashtable.class),
        relabelled(keys(i -> i / 2 + (i % 2) * 2 * KEYS), Set.of(1, 2, 3).getClass(), 0),
        relabelled(keys(i -> i), CopyOnWriteArraySet.class));
  }

  @ParameterizedTest
  @MethodSource("costly")
  void keysThatCollideOrExplodeAreRefused(Message message) {
    assertThatThrownBy(() -> Specimens.decode(message))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("collide");
  }

  @Test
  void setThatContainsItselfIsRefusedWithoutOverflowing() {
    Set<Object> outer = new HashSet<>();
    Set<Object> inner = new HashSet<>();
    outer.add(inner);
    inner.add(outer);
    Message message = Specimens.encode(outer);
    assertThatThrownBy(() -> Specimens.decode(message)).isInstanceOf(Refusal.class);
  }

  @Test
  void hugeEmptyQueueIsRefused() {
    assertThatThrownBy(
            () ->
                Specimens.decode(
                    relabelled(List.of(), ArrayBlockingQueue.class, 0xff, 0xff, 0xff, 0x7f)))
        .hasMessageContaining("far larger than what it holds");
  }

  @Test
  void largeHonestContainersPass() {
    List<Object> words = keys(i -> "word " + i);
    Map<Object, Object> map = words.stream().collect(Collectors.toMap(word -> word, word -> 1));
    for (Object container :
        List.of(
            Set.copyOf(words),
            new HashSet<>(keys(i -> List.of(i / 200, i % 200))),
            new Hashtable<>(map),
            Map.copyOf(map),
            Set.copyOf(keys(i -> List.of(i / 100, i % 100)).subList(0, 8000)))) {
      assertThat(Specimens.decode(Specimens.encode(container))).isEqualTo(container);
    }
  }
}
