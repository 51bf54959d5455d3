package com.example.faults;

import dev.genet.EnclaveException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Makes calls fail, and checks that each costs no other. The enclave has two threads. */
public final class Main {
  private static final PrintStream REPORT = System.out;

  private final Ledger ledger = new Ledger();
  private final byte[] pages = new byte[70_000];
  private final List<Runnable> calls =
      List.of(
          ledger::running,
          () -> expect("secret of ann", ledger.secretOf("ann")),
          () -> expect(true, Arrays.equals(pages, ledger.echo(pages))),
          ledger::print,
          Ledger::new,
          () -> ledger.busy(new int[1], Ledger::running),
          () -> expect(true, attempt(() -> ledger.refuse("no")) != null));

  private Main() {
    new Random(1).nextBytes(pages);
  }

  public static void main(String[] arguments) throws Exception {
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), true));
    Main main = new Main();
    switch (arguments[0]) {
      case "everyStep" -> main.everyStep();
      case "everyStepInACrowd" -> main.amongOthers(main::everyStepInACrowd);
      case "everyStepOfEndingThreads" -> main.everyStepOfEndingThreads();
      case "deepStack" -> main.deepStack();
      case "smallStack" -> main.smallStack();
      case "deepFirstUse" -> main.deepFirstUse();
      case "deepStackInside" -> REPORT.println(main.ledger.printUntilOverflow());
      case "brokenStream" -> main.brokenStream();
      case "unusedHandles" -> main.unusedHandles();
      case "hugeArray" -> main.hugeArray();
      case "fullHeap" -> main.amongOthers(main::fullHeap);
      case "firstCallsInACrowdedHeap" -> main.firstCallsInACrowdedHeap();
      case "firstCalls" -> main.firstCalls();
      case "errorInACodec" -> main.errorInACodec();
      default -> main.largeInputs();
    }
    main.check("all");
  }

  private void everyStep() throws InterruptedException {
    ledger.swapNote("mine");
    for (Runnable call : calls) {
      call.run();
      for (Error error : List.of(new StackOverflowError(), new OutOfMemoryError())) {
        failEveryStep(call, error, false);
        failEveryStep(call, error, true);
      }
    }
    REPORT.println("the thread's note: " + ledger.swapNote(null));
    awaitReleases();
  }

  private void everyStepInACrowd() {
    calls.get(1).run();
    failEveryStep(calls.get(1), new StackOverflowError(), true);
  }

  /** Each call holds the entry object's lock, and waits for its thread to print. */
  private void everyStepOfEndingThreads() throws Exception {
    ledger.print();
    for (int step = 0; ; step += 3) {
      int failing = step;
      if (!inThread(() -> fail(ledger::print, failing, new StackOverflowError(), true)).get()) {
        break;
      }
      ledger.print();
    }
  }

  private void failEveryStep(Runnable call, Error error, boolean lasts) {
    int step = 0;
    for (; fail(call, step, error, lasts); step++) {
      expect(0, ledger.running());
      expect("secret of " + step, ledger.secretOf("" + step));
    }
    expect(true, step > 30);
  }

  /** Returns whether the call has so many steps. */
  private static boolean fail(Runnable call, int step, Error error, boolean lasts) {
    Faults.arm(step, error, lasts);
    Throwable thrown = attempt(call);
    boolean reached = Faults.disarm();
    if (thrown instanceof AssertionError || (thrown != null && !reached)) {
      throw new AssertionError("at step " + step, thrown);
    }
    return reached;
  }

  private void deepStack() throws Exception {
    calls.forEach(Runnable::run);
    for (int round = 0; round < 10; round++) {
      for (Runnable call : calls) {
        FutureTask<Void> request = new FutureTask<>(() -> climbBack(call), null);
        new Thread(null, request, "small", 200 << 10).start();
        request.get();
        expect("secret of " + round, ledger.secretOf("" + round));
      }
    }
  }

  private void smallStack() throws Exception {
    FutureTask<Void> first = new FutureTask<>(() -> calls.forEach(Runnable::run), null);
    new Thread(null, first, "small", 180 << 10).start();
    first.get();
  }

  private void deepFirstUse() throws Exception {
    List<LocalDate> days = List.of(LocalDate.of(2030, 1, 2));
    calls.forEach(Runnable::run);
    FutureTask<Void> request = new FutureTask<>(() -> climbBack(() -> ledger.show(days)), null);
    new Thread(null, request, "small", 200 << 10).start();
    request.get();
    REPORT.println(ledger.show(days));
  }

  /**
   * Tries the call at each depth, from the deepest up, until it succeeds. An overflow while the JDK
   * links a lambda is an InternalError.
   */
  @SuppressWarnings("InfiniteRecursion")
  private static void climbBack(Runnable call) {
    try {
      climbBack(call);
    } catch (VirtualMachineError | EnclaveException tooDeep) {
      call.run();
    }
  }

  private void brokenStream() throws InterruptedException {
    System.setOut(
        new PrintStream(
            new OutputStream() {
              @Override
              public void write(int value) {
                throw new IllegalStateException("closed");
              }
            }));
    int[] counter = {0};
    REPORT.println(attempt(ledger::print));
    REPORT.println(attempt(() -> ledger.busy(counter, Ledger::running)) + " " + counter[0]);
    ledger.printElsewhere();
    ledger.printElsewhere();
  }

  private void unusedHandles() throws InterruptedException {
    REPORT.println(attempt(() -> ledger.busy(new int[1], other -> other.refuse("no"))));
    REPORT.println(attempt(() -> new Ledger(new ArrayList<>())).getClass());
    awaitReleases();
  }

  private void hugeArray() {
    for (int longs : new int[] {Integer.MAX_VALUE, 100_000_000}) {
      int[] counter = {0};
      Throwable thrown = attempt(() -> ledger.allocate(longs, counter));
      REPORT.println(thrown + " " + counter[0] + " " + Arrays.toString(thrown.getSuppressed()));
    }
  }

  private void fullHeap() {
    for (int round = 0; round < 3; round++) {
      REPORT.println(attempt(ledger::exhaustHeap).getClass());
    }
  }

  private void firstCallsInACrowdedHeap() throws Exception {
    FutureTask<Object> crowding = inThread(Executors.callable(() -> ledger.crowdHeap(12)));
    Thread.sleep(50);
    for (int i = 0; !crowding.isDone(); i++) {
      Runnable call = everyKindOfCall().get(i % everyKindOfCall().size());
      // A thread of its own, so that the lane changes hands.
      Throwable thrown = inThread(() -> attempt(call)).get();
      if (thrown != null) {
        expectLackOfMemory(thrown);
      }
    }
    crowding.get();
    everyKindOfCall().forEach(Runnable::run);
  }

  private void firstCalls() throws Exception {
    everyKindOfCall().forEach(Runnable::run);
    firstCallsInACrowdedHeap();
    amongOthers(() -> attempt(ledger::exhaustHeap));
  }

  private List<Runnable> everyKindOfCall() {
    return List.of(
        () -> expect("secret of ann", ledger.secretOf("ann")),
        () -> expect(Map.of("a", 7L), ledger.tally(new ArrayList<>(List.of("a")), 7, 0.5)),
        () -> expect(1, ledger.count(List.of("a"))),
        () -> expect(true, Arrays.equals(pages, ledger.echo(pages))),
        () -> expect(true, attempt(() -> ledger.refuse("no")) != null),
        Ledger::new);
  }

  private void errorInACodec() {
    REPORT.println(attempt(() -> ledger.touch(new HashSet<>(Set.of(new Ledger.Touchy())))));
  }

  /** Some fit, some fit only until the reply is made, and some do not. */
  private void largeInputs() {
    for (int size = 100_000; size < 1_000_000; size += size / 6) {
      List<String> words =
          new ArrayList<>(IntStream.range(0, size).mapToObj(i -> "w" + i).toList());
      Throwable thrown = attempt(() -> expect(words.size(), ledger.count(words)));
      REPORT.println(thrown == null ? "counted" : thrown);
    }
  }

  private void amongOthers(Runnable work) throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    List<FutureTask<Boolean>> others = new ArrayList<>();
    for (String user : List.of("bob", "eve")) {
      others.add(
          inThread(
              () -> {
                while (!done.get()) {
                  try {
                    expect("secret of " + user, ledger.secretOf(user));
                  } catch (OutOfMemoryError | EnclaveException whileFull) {
                    expectLackOfMemory(whileFull);
                  }
                  Thread.sleep(1);
                }
                return true;
              }));
    }
    work.run();
    done.set(true);
    for (FutureTask<Boolean> other : others) {
      other.get();
    }
  }

  private void awaitReleases() throws InterruptedException {
    for (int attempt = 0; attempt < 200 && Ledger.alive() > 1; attempt++) {
      System.gc();
      Thread.sleep(50);
    }
    REPORT.println("entry objects: " + Ledger.alive());
  }

  private void check(String user) {
    REPORT.println(ledger.secretOf(user));
  }

  private static <T> FutureTask<T> inThread(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private static Throwable attempt(Runnable call) {
    try {
      call.run();
      return null;
    } catch (RuntimeException | Error e) {
      return e;
    }
  }

  private static void expectLackOfMemory(Throwable thrown) {
    String text = thrown.toString();
    if (!text.matches("(?i).*memory.*") || text.contains("has ended")) {
      throw new AssertionError(thrown);
    }
  }

  private static void expect(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("expected " + expected + " but got " + actual);
    }
  }
}
