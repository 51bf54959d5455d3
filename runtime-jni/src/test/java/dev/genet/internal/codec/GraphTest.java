package dev.genet.internal.codec;

import static dev.genet.internal.codec.Specimens.NO_HANDLES;
import static dev.genet.internal.codec.Specimens.TYPES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.codec.Specimens.Cell;
import dev.genet.internal.codec.Specimens.Pair;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Generated object graphs, with sharing and cycles, through both passes of the codec. */
class GraphTest {
  @Property(tries = 500, seed = "1")
  void calleeSeesTheSameGraphAndTheCallerSeesItsChanges(@ForAll long seed) {
    List<Object> plain = graph(seed);
    List<Object> callers = graph(seed);
    Message request = new Message(1 << 24);
    Encoder sent = new Encoder(TYPES, NO_HANDLES, request).encode(callers);
    Graph input = Specimens.check(request);
    List<?> callees = (List<?>) input.build()[0];
    assertThat(describe(callees)).isEqualTo(describe(plain));

    Object expected = change(plain, seed);
    Message reply = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, reply).replyingTo(input).encode(change(callees, seed));
    Object result = Graph.ofReply(TYPES, NO_HANDLES, reply, 0, sent).build()[0];
    assertThat(describe(List.of(callers, result))).isEqualTo(describe(List.of(plain, expected)));
  }

  @Property(tries = 100, seed = "2")
  void unchangedArgumentsAreNotSentBack(@ForAll long seed) {
    Message request = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, request).encode(graph(seed));
    Graph input = Specimens.check(request);
    input.build();
    Message reply = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, reply).replyingTo(input).encode();
    assertThat(reply.size()).isEqualTo(1);
  }

  @Property(tries = 200, seed = "3")
  void messageThatIsCutShortIsRefused(@ForAll long seed) {
    Message request = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, request).encode(graph(seed));
    request.truncate(new Random(seed).nextInt(request.size()));
    assertThatThrownBy(() -> Specimens.check(request)).isInstanceOf(Refusal.class);
  }

  @Property(tries = 30, seed = "5")
  void usedWorkspaceWritesTheBytesOfAFreshOne(@ForAll long seed) {
    Workspace used = new Workspace(new Message(1 << 24));
    Random random = new Random(seed);
    for (int message = 0; message < 6; message++) {
      List<?> graphs = random.longs(1L << random.nextInt(9)).mapToObj(GraphTest::graph).toList();
      new Encoder(TYPES, NO_HANDLES, used).encode(graphs);
      assertThat(Arrays.equals(used.message.toBytes(), Specimens.encode(graphs).toBytes()))
          .isTrue();
      used.clear();
    }
  }

  @Property(tries = 200, seed = "6")
  void decimalKeepsItsDigitsAndScale(@ForAll long digits, @ForAll int scale, @ForAll boolean wide) {
    BigDecimal number = new BigDecimal(BigInteger.valueOf(digits).shiftLeft(wide ? 1 : 0), scale);
    assertThat(Specimens.decode(Specimens.encode(number))).isEqualTo(number);
  }

  @Property(tries = 200, seed = "4")
  void textCrossesCharForChar(@ForAll char[] chars) {
    String text = new String(chars);
    assertThat(new Message(1 << 24).putText(text).cursor().getText()).isEqualTo(text);
  }

  private static List<Object> graph(long seed) {
    Random random = new Random(seed);
    List<Object> all = new ArrayList<>(List.of("first"));
    for (int count = random.nextInt(30); count > 0; count--) {
      all.add(make(random, all));
    }
    change(all, ~seed);
    return all;
  }

  private static Object make(Random random, List<?> all) {
    return switch (random.nextInt(10)) {
      case 0 -> new Pair(pick(random, all), pick(random, all));
      case 1 -> List.of(pick(random, all), pick(random, all));
      case 2 -> Optional.of(pick(random, all));
      case 3 -> new Object[1 + random.nextInt(3)];
      case 4 -> new ArrayList<>();
      case 5 -> new LinkedHashMap<>();
      case 6 -> new long[1 + random.nextInt(3000)];
      case 7 -> new ArrayDeque<>();
      default -> new Cell();
    };
  }

  @SuppressWarnings("unchecked")
  private static Object change(List<?> all, long seed) {
    Random random = new Random(seed);
    for (int count = random.nextInt(60); count > 0; count--) {
      Object target = pick(random, all);
      Object value = random.nextInt(4) == 0 ? make(random, all) : pick(random, all);
      if (target instanceof Cell cell) {
        cell.number = random.nextLong();
        cell.right = cell.left;
        cell.left = value;
      } else if (target instanceof Object[] array) {
        array[random.nextInt(array.length)] = value;
      } else if (target instanceof long[] array) {
        array[random.nextInt(array.length)] = random.nextLong();
      } else if (target instanceof ArrayList<?> list) {
        ((List<Object>) list).add(random.nextInt(list.size() + 1), value);
        list.subList(0, random.nextInt(2)).clear();
      } else if (target instanceof ArrayDeque<?> deque) {
        ((Deque<Object>) deque).addFirst(deque.size() > 2 ? deque.removeLast() : value);
      } else if (target instanceof Map<?, ?> map) {
        map.remove("key " + random.nextInt(4));
        ((Map<Object, Object>) map).put("key " + random.nextInt(4), value);
      }
    }
    return make(random, all);
  }

  private static Object pick(Random random, List<?> all) {
    return all.get(random.nextInt(all.size()));
  }

  /** One line for each object, with its parts by number, so that sharing shows. */
  private static List<String> describe(Object root) {
    List<Object> met = new ArrayList<>(List.of(root));
    IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < met.size(); i++) {
      StringBuilder line = new StringBuilder(met.get(i).getClass().getSimpleName());
      for (Object part : partsOf(met.get(i))) {
        if (part == null || part instanceof String || part instanceof Number) {
          line.append(' ').append(part);
        } else {
          if (numbers.putIfAbsent(part, met.size()) == null) {
            met.add(part);
          }
          line.append(" #").append(numbers.get(part));
        }
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private static Collection<?> partsOf(Object value) {
    if (value instanceof Cell cell) {
      return Arrays.asList(cell.number, cell.left, cell.right);
    } else if (value instanceof Pair pair) {
      return Arrays.asList(pair.first(), pair.second());
    } else if (value instanceof Optional<?> optional) {
      return optional.stream().toList();
    } else if (value instanceof Object[] array) {
      return Arrays.asList(array);
    } else if (value instanceof long[] array) {
      return List.of(Arrays.hashCode(array));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
          .toList();
    }
    return (Collection<?>) value;
  }
}
