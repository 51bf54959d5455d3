package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A stack that overflows at any point of the codecs' first use costs only that use. */
class FullStackTest {
  /** Runs in a class loader in which no codec has run. */
  public static final class Sweep implements Callable<Integer> {
    private int overflows;

    @Override
    public Integer call() {
      Specimens.Bag bag = new Specimens.Bag();
      bag.put("key", 1L);
      Specimens.encode(null);
      for (Object value :
          List.of(
              "text",
              BigDecimal.TEN,
              new ArrayList<>(List.of(1)),
              new HashMap<>(Map.of(1, 2)),
              Set.of("one"),
              Optional.of(LocalDate.EPOCH),
              ByteBuffer.wrap(new byte[3]),
              new Specimens.Pair("left", null),
              bag)) {
        assertThat(crossAtTheDeepest(value)).isEqualTo(value);
      }
      return overflows;
    }

    @SuppressWarnings("InfiniteRecursion")
    private Object crossAtTheDeepest(Object value) {
      try {
        return crossAtTheDeepest(value);
      } catch (StackOverflowError tooDeep) {
        overflows++;
      }
      try {
        Message message = new Message(1 << 20);
        new Encoder(Specimens.TYPES, Specimens.NO_HANDLES, message).encode(value);
        return Graph.ofReply(Specimens.TYPES, Specimens.NO_HANDLES, message, 0, null).build()[0];
      } catch (Refusal e) {
        throw e.getCause() instanceof StackOverflowError overflow
            ? overflow
            : new AssertionError(e);
      }
    }
  }

  @Test
  void laterUsesWork() throws Exception {
    URL[] own =
        Stream.of(Types.class, Sweep.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    ClassLoader others =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("dev.genet.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    try (URLClassLoader fresh = new URLClassLoader(own, others)) {
      FutureTask<?> sweep =
          new FutureTask<>(
              (Callable<?>) fresh.loadClass(Sweep.class.getName()).getConstructor().newInstance());
      new Thread(null, sweep, "sweep", 400 << 10).start();
      assertThat((Integer) sweep.get()).isGreaterThan(100);
    }
  }
}
