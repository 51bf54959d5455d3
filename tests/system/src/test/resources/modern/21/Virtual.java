import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Virtual threads on both sides. Each side should have one carrier. */
public class Virtual {
  interface Prices { int of(int item); }

  static class Inside {
    private static final ThreadLocal<Integer> OWN = new ThreadLocal<>();
    private final CountDownLatch all = new CountDownLatch(50);

    /** Returns only once all callers are here. */
    int meet(int number) throws InterruptedException {
      OWN.set(number);
      all.countDown();
      return all.await(1, TimeUnit.MINUTES) ? 1 : 0;
    }

    int own() { return OWN.get(); }
    int twice(int number) { return 2 * number; }

    String sleep() {
      try {
        Thread.sleep(Duration.ofMinutes(1));
        return "slept";
      } catch (InterruptedException e) {
        return "interrupted";
      }
    }

    long total(Prices prices, int items) throws Exception {
      List<Future<Integer>> parts = new ArrayList<>();
      try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
        for (int i = 0; i < items; i++) {
          int item = i;
          parts.add(threads.submit(() -> {
            Thread.sleep(1);
            return Thread.currentThread().isVirtual() ? prices.of(item) : -1;
          }));
        }
      }
      long total = 0;
      for (Future<Integer> part : parts) total += part.resultNow();
      Thread.ofVirtual().name("printer").start(() -> System.out.println(Thread.currentThread().getName())).join();
      return total;
    }
  }

  public static void main(String[] arguments) throws Exception {
    Inside inside = new Inside();
    AtomicInteger sum = new AtomicInteger();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 50; i++) {
        int number = i;
        threads.submit(() -> sum.addAndGet(inside.meet(number) + (inside.own() == number ? 1 : 0)));
      }
      for (int i = 0; i < 3000; i++) threads.submit(() -> sum.addAndGet(inside.twice(1)));
    }
    System.out.println(sum);

    Thread sleeper = Thread.startVirtualThread(() -> System.out.println(inside.sleep()));
    while (sleeper.getState() == Thread.State.RUNNABLE) Thread.sleep(1);
    sleeper.interrupt();
    sleeper.join();

    System.out.println(inside.total(item -> item, 3000));
    CyclicBarrier together = new CyclicBarrier(8);
    System.out.println(inside.total(item -> {
      try {
        together.await(1, TimeUnit.MINUTES);
        return 1;
      } catch (Exception e) {
        return 0;
      }
    }, 8));
  }
}
