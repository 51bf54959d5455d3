package com.example.heap;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Prints what Java promises of any collector. It expects a heap of 64 MB. */
public final class Promises {
  private static final int MB = 1 << 20;
  private static final CountDownLatch FINALIZED = new CountDownLatch(1);

  static volatile Object sink;

  private Promises() {}

  public static void main(String[] arguments) throws Exception {
    referencesOfEachAge();
    finalizers();
    classUnloading();
    criticalRegions();
    hugeArrays();
    fullHeap();
  }

  private static void churn(int megabytes) {
    Object[] recent = new Object[2000];
    for (int i = 0; i < megabytes * 1000; i++) {
      recent[i % recent.length] = new byte[1000];
    }
    sink = recent[0];
  }

  private static void referencesOfEachAge() throws InterruptedException {
    for (int age : new int[] {0, 3, 100}) {
      ReferenceQueue<Object> queue = new ReferenceQueue<>();
      Object[] holder = {new Object()};
      Reference<Object> weak = new WeakReference<>(holder[0]);
      Reference<Object> phantom = new PhantomReference<>(holder[0], queue);
      churn(age);
      boolean kept = weak.get() == holder[0] && queue.poll() == null;
      holder[0] = null;
      System.gc();
      System.out.println(
          "kept " + kept + ", then " + weak.get() + ", " + (queue.remove() == phantom));
    }
    Reference<Object> young = new WeakReference<>(new Object());
    churn(30);
    System.out.println("cleared unasked " + (young.get() == null));
  }

  private static void finalizers() throws InterruptedException {
    Reference<Object> weak = new WeakReference<>(new Finalized());
    System.gc();
    FINALIZED.await();
    System.gc();
    System.out.println("finalized " + ((Cell) sink).id + ", " + weak.get());
  }

  private static void classUnloading() throws Exception {
    URL[] path = {Promises.class.getProtectionDomain().getCodeSource().getLocation()};
    List<Reference<ClassLoader>> loaders = new ArrayList<>();
    List<Object> instances = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      try (URLClassLoader loader = new URLClassLoader(path, null)) {
        Object instance = loader.loadClass(Loaded.class.getName()).getConstructor().newInstance();
        loaders.add(new WeakReference<>(loader));
        if (i % 500 == 0) {
          instances.add(instance);
        }
      }
    }
    System.gc();
    System.gc();
    System.out.println(
        "loaders " + loaders.stream().filter(one -> one.get() != null).count() + " " + instances);
  }

  /** Deflater pins its arrays while zlib works. */
  private static void criticalRegions() {
    byte[] input = new byte[MB / 4];
    new Random(1).nextBytes(input);
    CompletableFuture<Long> packed =
        CompletableFuture.supplyAsync(
            () -> {
              CRC32 sum = new CRC32();
              for (int i = 0; i < 40; i++) {
                Deflater deflater = new Deflater();
                deflater.setInput(input.clone());
                deflater.finish();
                byte[] output = new byte[input.length * 2];
                sum.update(output, 0, deflater.deflate(output));
                deflater.end();
              }
              return sum.getValue();
            });
    while (!packed.isDone()) {
      churn(5);
    }
    System.out.println("packed " + packed.join());
  }

  private static void hugeArrays() {
    for (int i = 0; i < 3; i++) {
      sink = null;
      sink = new Object[40 * MB / 8];
      ((Object[]) sink)[5_000_000] = new Cell(i);
      Object[] array = (Object[]) sink;
      churn(10);
      System.out.println("huge " + ((Cell) array[5_000_000]).id);
      array = null;
    }
    try {
      sink = new byte[100 * MB];
    } catch (OutOfMemoryError e) {
      sink = null;
      System.out.println(e);
    }
  }

  /** All of the new generation survives, until there is nowhere to promote it. */
  private static void fullHeap() {
    Reference<Object> soft = new SoftReference<>(new byte[10 * MB]);
    for (int round = 0; round < 2; round++) {
      Cell head = null;
      long count = 0;
      try {
        while (true) {
          Cell next = new Cell(count);
          next.left = head;
          next.right = new byte[200];
          head = next;
          count++;
        }
      } catch (OutOfMemoryError e) {
        long intact = 0;
        for (; head != null && head.id == count - 1 - intact; head = (Cell) head.left) {
          intact++;
        }
        System.out.println(
            e + ", intact " + (intact == count) + ", filled " + (count * 248 > 54L * MB));
      }
    }
    System.out.println("soft " + soft.get());
  }

  private static final class Finalized {
    private final Cell cell = new Cell(7);

    @Override
    @SuppressWarnings({"deprecation", "Finalize"})
    protected void finalize() {
      sink = cell;
      FINALIZED.countDown();
    }
  }

  /** Its static data fills the heap unless it is unloaded. */
  public static final class Loaded {
    private static final byte[] DATA = new byte[100_000];

    @Override
    public String toString() {
      return String.valueOf(DATA.length);
    }
  }
}
