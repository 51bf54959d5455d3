package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.EntryMethod;
import java.io.InputStream;
import java.io.Reader;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls by which a thread has made and set up entry objects, so that a container can repeat
 * them in a fresh enclave. The old proxies then stand for the new objects.
 */
public final class Journal {
  private static final ThreadLocal<@Nullable Journal> INNERMOST = new ThreadLocal<>();
  private static final AtomicLong SEQUENCE = new AtomicLong();

  private final @Nullable Journal outer = current();
  private final @Nullable BiPredicate<Object, String> chosen;
  private final Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Step> steps = new CopyOnWriteArrayList<>();
  private final AtomicBoolean open = new AtomicBoolean(true);

  /** A call from within a callback is part of the outer one. */
  private boolean inCall;

  private Journal(@Nullable BiPredicate<Object, String> chosen) {
    this.chosen = chosen;
  }

  /**
   * Notes the calls by which this thread makes entry objects, calls those, and calls static
   * methods. It pauses while a later journal of the thread is open.
   */
  public static Journal begin() {
    return open(new Journal(null));
  }

  /**
   * Notes only the calls that {@code chosen} picks, by their receiver and the name of the method.
   */
  public static Journal beginFor(BiPredicate<Object, String> chosen) {
    return open(new Journal(chosen));
  }

  private static Journal open(Journal journal) {
    INNERMOST.set(journal);
    Gate.OPEN_JOURNALS.incrementAndGet();
    return journal;
  }

  /** Any thread may call this. Returns whether there is anything to repeat. */
  public boolean end() {
    if (open.getAndSet(false)) {
      Gate.OPEN_JOURNALS.decrementAndGet();
    }
    INNERMOST.set(current());
    return steps.stream().anyMatch(step -> step.proxy != null || step.result != null);
  }

  /** Whether an enclave has ended in which its calls were made. */
  public boolean isLost() {
    return steps.stream().anyMatch(step -> !step.connection.isAlive());
  }

  /**
   * Repeats the lost calls of all these, in their order. Meanwhile the entry objects refuse other
   * threads. If one fails, its enclave is stopped again, so that no half-built object is used.
   */
  public static void repeat(Collection<Journal> journals) {
    List<Step> lost =
        journals.stream()
            .flatMap(journal -> journal.steps.stream())
            .filter(step -> !step.connection.isAlive())
            .sorted(Comparator.comparingLong(step -> step.number))
            .collect(Collectors.toList());
    lost.forEach(Step::requireRepeatable);
    Map<Gate, Connection> fresh = new HashMap<>();
    boolean whole = false;
    try {
      for (Step step : lost) {
        step.repeat(fresh.computeIfAbsent(step.gate, Gate::reserveForRebuilding));
      }
      lost.forEach(step -> step.connection = Objects.requireNonNull(fresh.get(step.gate)));
      whole = true;
    } finally {
      for (Connection connection : fresh.values()) {
        if (whole) {
          connection.rebuilder = null;
        } else {
          connection.stop();
        }
      }
    }
  }

  /**
   * Makes a call, and notes it if this thread has a journal. The parameters are {@link Call#run}'s.
   */
  static @Nullable Object call(
      Gate gate,
      Connection connection,
      int method,
      @Nullable Object proxy,
      long[] bits,
      @Nullable Object @Nullable [] references)
      throws Throwable {
    Journal journal = current();
    if (journal == null || journal.inCall) {
      return connection.call(method, proxy, bits, references);
    }
    Step step = new Step(gate, connection, method, proxy, bits, references);
    journal.inCall = true;
    try {
      Object result = connection.call(method, proxy, bits, references);
      journal.note(step, result);
      return result;
    } finally {
      journal.inCall = false;
    }
  }

  private static @Nullable Journal current() {
    Journal journal = INNERMOST.get();
    while (journal != null && !journal.open.get()) {
      journal = journal.outer;
    }
    return journal;
  }

  private void note(Step step, @Nullable Object result) {
    Object proxy = step.proxy;
    if (chosen != null) {
      if (proxy != null && chosen.test(proxy, step.method.name)) {
        steps.add(step);
      }
      return;
    }
    if (proxy != null && step.method.kind == EntryMethod.Kind.CONSTRUCTOR) {
      made.add(proxy);
    } else if (result != null && Proxies.handleOf(result) != null) {
      made.add(result);
      step.result = result;
    }
    if (step.result != null || proxy == null || made.contains(proxy)) {
      steps.add(step);
    }
  }

  private static final class Step {
    final long number = SEQUENCE.incrementAndGet();
    final Gate gate;
    final EntryMethod method;
    final @Nullable Object proxy;
    volatile Connection connection;

    /** Only if it is an entry object. */
    @Nullable Object result;

    private final int methodNumber;
    private final long[] bits;
    private final @Nullable Object @Nullable [] references;
    private final int hashOfArrays;

    Step(
        Gate gate,
        Connection connection,
        int methodNumber,
        @Nullable Object proxy,
        long[] bits,
        @Nullable Object @Nullable [] references) {
      this.gate = gate;
      this.connection = connection;
      this.methodNumber = methodNumber;
      this.proxy = proxy;
      this.bits = bits.clone();
      this.references = references == null ? null : references.clone();
      method = connection.boundary.methods.get(methodNumber);
      hashOfArrays = hashOfArrays();
    }

    /** A program wipes a password once it has passed it, and a stream is read only once. */
    void requireRepeatable() {
      if (hashOfArrays() != hashOfArrays
          || arguments()
              .anyMatch(
                  each ->
                      each instanceof InputStream
                          || each instanceof Reader
                          || each instanceof Iterator
                          || each instanceof BaseStream)) {
        throw new EnclaveException(
            method
                + " cannot be repeated in a fresh enclave, because it took a stream, or an array that has changed since. Restart the application. [GEN679]");
      }
    }

    void repeat(Connection fresh) {
      try {
        Object again =
            fresh.call(
                methodNumber, proxy, bits.clone(), references == null ? null : references.clone());
        if (result != null && again != null && again != result) {
          fresh.proxies.enter(Objects.requireNonNull(Proxies.handleOf(again)).number, result);
        }
      } catch (Throwable e) {
        throw new EnclaveException(
            method + " failed when it was repeated in a fresh enclave: " + e + " [GEN679]", e);
      }
    }

    private int hashOfArrays() {
      return Arrays.deepHashCode(
          arguments()
              .filter(
                  each ->
                      each.getClass().isArray() && each.getClass().getComponentType().isPrimitive())
              .toArray());
    }

    private Stream<Object> arguments() {
      return references == null
          ? Stream.empty()
          : Arrays.stream(references).filter(Objects::nonNull);
    }
  }
}
