package com.example.ordinary;

import java.io.IOException;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.DecimalFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.StampedLock;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class Work {
  private Work() {}

  static final class Streams {
    private Streams() {}

    static String run() {
      int[] many = new Random(1).ints(50_000).toArray();
      Arrays.parallelSort(many);
      return List.of(
              IntStream.range(0, 100_000)
                  .parallel()
                  .filter(n -> n % 7 == 0)
                  .mapToLong(n -> n)
                  .sum(),
              List.of("b", "a", "cc", "a").parallelStream()
                  .distinct()
                  .sorted()
                  .collect(
                      Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+"))),
              Stream.iterate(1.0, n -> n / 2)
                  .limit(9)
                  .flatMap(n -> Stream.of(n, n))
                  .mapToDouble(n -> n)
                  .summaryStatistics(),
              new SplittableRandom(2).nextInt()
                  + java.util.random.RandomGeneratorFactory.of("L64X128MixRandom")
                      .create(3)
                      .nextInt(),
              many[0])
          .toString();
    }
  }

  static final class Futures {
    private Futures() {}

    static String run() throws Exception {
      ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
      LongAdder count = new LongAdder();
      CyclicBarrier barrier = new CyclicBarrier(2, count::increment);
      SynchronousQueue<String> handOver = new SynchronousQueue<>();
      ConcurrentSkipListMap<Integer, String> sorted =
          new ConcurrentSkipListMap<>(Map.of(2, "b", 1, "a"));
      try {
        Future<Integer> waiting = pool.submit(() -> barrier.await() * 0);
        barrier.await();
        Future<String> taken = pool.schedule(handOver::take, 1, TimeUnit.MILLISECONDS);
        handOver.put("over");
        return List.of(
                waiting.get() + count.sum() + taken.get(),
                CompletableFuture.supplyAsync(() -> 6)
                    .thenCombineAsync(CompletableFuture.completedFuture(7), (a, b) -> a * b, pool)
                    .get(),
                new CompletableFuture<String>()
                    .orTimeout(1, TimeUnit.MILLISECONDS)
                    .exceptionally(Throwable::toString)
                    .join(),
                sorted.descendingMap(),
                new StampedLock().tryOptimisticRead() != 0,
                ThreadLocalRandom.current().nextInt(1),
                StackWalker.getInstance()
                    .walk(frames -> frames.findFirst().orElseThrow().getMethodName()))
            .toString();
      } finally {
        pool.shutdown();
      }
    }
  }

  static final class Numbers {
    private Numbers() {}

    static String run() {
      return List.of(
              new BigDecimal("2").sqrt(MathContext.DECIMAL128).setScale(20, RoundingMode.HALF_EVEN),
              BigInteger.TWO.pow(9000).multiply(BigInteger.TEN.pow(3000)).toString().hashCode(),
              BigInteger.valueOf(1000).nextProbablePrime(),
              new DecimalFormat("#,##0.00;(#)").format(new BigDecimal("-1234.567")),
              String.format("%.3f %a", new BigDecimal("1e3"), StrictMath.cbrt(2)),
              ByteBuffer.allocateDirect(16)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .putDouble(0, 1.5)
                  .asLongBuffer()
                  .get())
          .toString();
    }
  }

  static final class Handles {
    @SuppressWarnings("UnusedVariable")
    private volatile long counter;

    private Handles() {}

    static String run() throws Exception {
      try {
        return call();
      } catch (Throwable e) {
        throw new Exception(e);
      }
    }

    private static String call() throws Throwable {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle repeat =
          lookup.findVirtual(
              String.class, "repeat", MethodType.methodType(String.class, int.class));
      MethodHandle parse =
          lookup.findStatic(
              Short.class, "parseShort", MethodType.methodType(short.class, String.class));
      MethodHandle safe =
          MethodHandles.catchException(
              parse,
              NumberFormatException.class,
              MethodHandles.dropArguments(
                  MethodHandles.constant(short.class, (short) -1), 0, Exception.class));
      MethodHandle sum =
          MethodHandles.dropArguments(
              lookup.findStatic(
                  Integer.class, "sum", MethodType.methodType(int.class, int.class, int.class)),
              2);
      MethodHandle loop =
          MethodHandles.countedLoop(MethodHandles.constant(int.class, 5), null, sum);
      VarHandle counter = lookup.findVarHandle(Handles.class, "counter", long.class);
      Handles own = new Handles();
      long total = 0;
      // Often enough for the JDK to compile the handles, and for HotSpot to compile that.
      for (int i = 0; i < 20_000; i++) {
        total +=
            (long) counter.getAndAdd(own, 2L) + (int) loop.invokeExact() + (short) safe.invoke("1");
      }
      return List.of(
              total,
              MethodHandles.insertArguments(repeat, 1, 2).invoke("ab"),
              safe.invokeWithArguments("x"),
              counter.toMethodHandle(VarHandle.AccessMode.GET_AND_BITWISE_OR).invoke(own, 1),
              MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN)
                  .get(new byte[] {0, 0, 1, 0}, 0),
              new MutableCallSite(repeat)
                  .dynamicInvoker()
                  .asSpreader(Object[].class, 2)
                  .invoke(new Object[] {"c", 3}))
          .toString();
    }
  }

  static final class Proxies {
    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Notes.class)
    @interface Note {
      double[] value() default {1.5};
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Notes {
      Note[] value();
    }

    @Note
    @Note(2)
    interface Greeter extends ToIntFunction<String> {
      int greet(String name, long times) throws IOException;

      default String twice() throws IOException {
        return greet("a", 1) + "" + greet("b", 2);
      }
    }

    private Proxies() {}

    static String run() throws Exception {
      InvocationHandler handler =
          (proxy, method, arguments) ->
              method.isDefault()
                  ? InvocationHandler.invokeDefault(proxy, method, arguments)
                  : method.getName().length();
      Object proxy =
          Proxy.newProxyInstance(
              Greeter.class.getClassLoader(),
              new Class<?>[] {Greeter.class, IntSupplier.class},
              handler);
      Method length = String.class.getMethod("codePointCount", int.class, int.class);
      int total = 0;
      for (int i = 0; i < 40; i++) {
        total +=
            (Integer) length.invoke("text", 0, 4)
                + StringBuilder.class.getConstructor(int.class).newInstance(i).capacity();
      }
      return List.of(
              ((Greeter) proxy).twice()
                  + ((Greeter) proxy).applyAsInt("")
                  + ((IntSupplier) proxy).getAsInt()
                  + proxy.hashCode(),
              Arrays.toString(Greeter.class.getAnnotations())
                  + Greeter.class.getAnnotationsByType(Note.class).length
                  + Arrays.toString(Greeter.class.getGenericInterfaces()),
              total)
          .toString();
    }
  }
}
