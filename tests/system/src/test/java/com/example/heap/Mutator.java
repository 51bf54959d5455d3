package com.example.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Rewires a random graph in three threads, and prints a checksum that no collector may change.
 * Arguments: the seed, the steps, and the binary logarithm of each thread's number of slots. With
 * {@code -Dvirtual=true} the threads are virtual, and often leave their frames in the heap.
 *
 * <p>Low slots turn over far more often than high ones, so edges join all ages. What leaves its
 * slot loses its edges, which bounds the live data.
 */
public final class Mutator {
  private static final int THREADS = 3;
  private static final boolean VIRTUAL = Boolean.getBoolean("virtual");
  private static final Object[] OF_CLASS = new Object[THREADS];
  private static final VarHandle RIGHT = rightField();

  private final int thread;
  private final SplittableRandom random;
  private final int slotBits;
  private final Object[] slots;
  private final Reference<?>[] references;
  private long sum;
  private int chancesToYield;

  private Mutator(int thread, long seed, int slotBits) {
    this.thread = thread;
    this.slotBits = slotBits;
    random = new SplittableRandom(seed * THREADS + thread);
    slots = new Object[1 << slotBits];
    references = new Reference<?>[slots.length];
  }

  public static void main(String[] arguments) throws Exception {
    long[] sums = new long[THREADS];
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace();
          System.exit(1);
        });
    Thread[] threads = new Thread[THREADS];
    for (int i : IntStream.range(0, THREADS).toArray()) {
      Mutator mutator =
          new Mutator(i, Long.parseLong(arguments[0]), Integer.parseInt(arguments[2]));
      threads[i] = factory().newThread(() -> sums[i] = mutator.run(Integer.parseInt(arguments[1])));
      threads[i].start();
    }
    for (Thread running : threads) {
      running.join();
    }
    System.out.println("checksum " + Arrays.toString(sums));
  }

  private static ThreadFactory factory() throws ReflectiveOperationException {
    return !VIRTUAL
        ? Thread::new
        : (ThreadFactory)
            Class.forName("java.lang.Thread$Builder")
                .getMethod("factory")
                .invoke(Thread.class.getMethod("ofVirtual").invoke(null));
  }

  /** Now and then it sleeps through several collections, so that its frames grow old. */
  @SuppressWarnings("ThreadPriorityCheck")
  private void mayYield() {
    if (VIRTUAL && ++chancesToYield % 9973 == 0) {
      LockSupport.parkNanos(20_000_000);
    } else if (VIRTUAL && chancesToYield % 7 == 0) {
      Thread.yield();
    }
  }

  private long run(int steps) {
    for (int i = 0; i < steps; i++) {
      step();
      if (VIRTUAL && i % 20_000 == 0) {
        // Frames that are larger than a small new generation.
        for (Object link = chain(2000); link instanceof Cell cell; link = cell.left) {
          sum += cell.id;
        }
      }
      if (thread == 0 && i == steps / 2) {
        System.gc();
      }
    }
    IntStream.range(0, slots.length).forEach(this::inspect);
    return sum;
  }

  private void step() {
    int choice = random.nextInt(100);
    if (choice < 45) {
      replace(anySlot());
    } else if (choice < 70) {
      link(slots[anySlot()], slots[anySlot()]);
    } else if (choice < 80) {
      link(slots[anySlot()], chain(random.nextInt(6)));
    } else if (choice < 84) {
      copyElements(slots[anySlot()], slots[anySlot()]);
    } else if (choice < 86) {
      lockAndHash(slots[anySlot()]);
    } else if (choice < 87) {
      add(OF_CLASS[thread], 1);
      OF_CLASS[thread] = chain(2);
    } else {
      inspect(anySlot());
    }
  }

  private int anySlot() {
    return random.nextInt(1 << Math.min(slotBits, random.nextInt(4, slotBits + 3)));
  }

  private void replace(int slot) {
    Object old = slots[slot];
    Object fresh = anyObject();
    if (old instanceof Object[] array) {
      Arrays.fill(array, null);
    } else if (old instanceof Cell cell) {
      cell.left = null;
      cell.right = null;
      if (cell instanceof Cell.Wide wide) {
        wide.far = null;
      }
    }
    slots[slot] = fresh;
    references[slot] =
        switch (random.nextInt(16)) {
          case 0 -> new WeakReference<>(fresh);
          case 1 -> new SoftReference<>(fresh);
          default -> null;
        };
  }

  private Object anyObject() {
    int choice = random.nextInt(20_000);
    if (choice == 0) {
      return random.nextBoolean() ? new Object[20_000] : bytes(80_000);
    }
    return switch (choice % 16) {
      case 0 -> new Cell.Wide(random.nextLong());
      case 1, 2 -> new Object[random.nextInt(300)];
      case 3, 4 -> bytes(random.nextInt(400));
      case 5 -> ("text " + random.nextInt(5000)).intern();
      case 6 -> slots[anySlot()] instanceof Cell cell ? cell.copy() : null;
      case 7 ->
          slots[anySlot()] instanceof Object[] array && array.length < 300 ? array.clone() : null;
      default -> new Cell(random.nextLong());
    };
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /** Its links wait in frames, and nowhere else. */
  private Cell chain(int length) {
    Cell head = new Cell(random.nextLong());
    if (length == 0) {
      mayYield();
    }
    head.left = length == 0 ? null : chain(length - 1);
    return head;
  }

  private void link(Object from, Object to) {
    if (from instanceof Object[] array && array.length > 0) {
      array[random.nextInt(array.length)] = to;
    } else if (from instanceof Cell.Wide wide && random.nextBoolean()) {
      wide.far = to;
    } else if (from instanceof Cell cell) {
      switch (random.nextInt(4)) {
        case 0 -> cell.right = to;
        case 1 -> RIGHT.compareAndSet(cell, cell.right, to);
        default -> cell.left = to;
      }
    }
  }

  private void copyElements(Object from, Object to) {
    if (from instanceof Object[] source && to instanceof Object[] target) {
      int count = random.nextInt(Math.min(source.length, target.length) + 1);
      System.arraycopy(source, 0, target, target.length - count, count);
    }
  }

  /** A hash taken under a lock inflates it. */
  private void lockAndHash(Object found) {
    if (found instanceof Cell cell) {
      synchronized (cell) {
        replace(anySlot());
        if (random.nextBoolean()) {
          cell.hash = System.identityHashCode(cell);
        }
        link(slots[anySlot()], chain(3));
      }
    }
  }

  private void inspect(int slot) {
    if (references[slot] != null && references[slot].get() != slots[slot]) {
      throw new AssertionError("A reference lost what is strongly reachable.");
    }
    add(slots[slot], 2);
  }

  private void add(Object found, int depth) {
    sum *= 31;
    if (found instanceof Cell cell) {
      if (cell.hash != 0 && cell.hash != System.identityHashCode(cell)) {
        throw new AssertionError("An identity hash changed.");
      }
      sum += cell.id;
      if (depth > 0) {
        add(cell.left, depth - 1);
        add(cell.right, depth - 1);
        add(cell instanceof Cell.Wide wide ? wide.far : null, depth - 1);
      }
    } else if (found instanceof Object[] array) {
      sum += array.length;
      for (int i = 0; depth == 2 && i < array.length; i++) {
        add(array[i], 1);
        if (i % 64 == 0) {
          mayYield();
        }
      }
    } else if (found instanceof byte[] bytes) {
      sum += Arrays.hashCode(bytes);
    } else if (found instanceof String text) {
      sum += text.intern() == text ? text.hashCode() : 0;
    }
  }

  private static VarHandle rightField() {
    try {
      return MethodHandles.lookup().findVarHandle(Cell.class, "right", Object.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
