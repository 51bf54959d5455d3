package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts the calls of an enclave, as their callers see them. */
final class Statistics implements EnclaveMXBean {
  /** Latencies are counted in buckets, four to each doubling. */
  private static final int FRACTION_BITS = 2;

  private static final int BUCKETS = Long.SIZE << FRACTION_BITS;

  /** Threads count in rows of their own, as far as those last, so that cores do not contend. */
  private static final int ROWS = 8;

  private final AtomicLongArray latencies = new AtomicLongArray(ROWS * BUCKETS);
  private final LongAdder nanos = new LongAdder();
  private final AtomicLong refusals = new AtomicLong();
  private final AtomicLong blocks = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private final AtomicLong starts = new AtomicLong();
  private volatile @Nullable Connection connection;

  void started(Connection fresh) {
    connection = fresh;
    starts.incrementAndGet();
  }

  void ended(int thread, long callNanos) {
    latencies.incrementAndGet((thread & (ROWS - 1)) * BUCKETS + bucketOf(callNanos));
    nanos.add(callNanos);
  }

  void threw(EnclaveException exception) {
    (exception instanceof InputRejectedException
            ? refusals
            : exception instanceof OutputBlockedException ? blocks : failures)
        .incrementAndGet();
  }

  @Override
  public boolean isAlive() {
    Connection current = connection;
    return current != null && current.responds();
  }

  @Override
  public String threadDump() {
    Connection current = connection;
    if (current == null || !current.isAlive()) {
      return "The enclave is not running.\n";
    }
    String dump = current.responds() ? current.dumps.take() : null;
    return dump != null
        ? dump
        : "The enclave does not answer. Its process may be stopped or frozen.\n";
  }

  @Override
  public long getCalls() {
    long calls = 0;
    for (int cell = 0; cell < latencies.length(); cell++) {
      calls += latencies.get(cell);
    }
    return calls;
  }

  @Override
  public long getRefusals() {
    return refusals.get();
  }

  @Override
  public long getBlocks() {
    return blocks.get();
  }

  @Override
  public long getFailures() {
    return failures.get();
  }

  @Override
  public long getRestarts() {
    return Math.max(0, starts.get() - 1);
  }

  @Override
  public int getHandles() {
    Connection current = connection;
    return current != null && current.isAlive() ? current.proxies.size() : 0;
  }

  @Override
  public double getLatencyMeanMicros() {
    return nanos.doubleValue() / 1000 / (double) Math.max(1, getCalls());
  }

  @Override
  public double getLatencyMedianMicros() {
    return microsBelowWhichAre(0.5);
  }

  @Override
  public double getLatency99thMicros() {
    return microsBelowWhichAre(0.99);
  }

  /** The upper end of the bucket that completes this share of all calls. */
  private double microsBelowWhichAre(double share) {
    double wanted = share * (double) getCalls();
    int bucket = 0;
    for (; wanted > 0; bucket++) {
      for (int row = 0; row < ROWS; row++) {
        wanted -= (double) latencies.get(row * BUCKETS + bucket);
      }
    }
    int fractions = 1 << FRACTION_BITS;
    return bucket == 0
        ? 0
        : Math.scalb((fractions + bucket % fractions) / 1000.0, bucket / fractions - FRACTION_BITS);
  }

  private static int bucketOf(long callNanos) {
    long atLeastFour = Math.max(callNanos, 1 << FRACTION_BITS);
    int doublings = Long.SIZE - 1 - Long.numberOfLeadingZeros(atLeastFour);
    int withLeadingOne = (int) (atLeastFour >>> (doublings - FRACTION_BITS));
    return ((doublings - 1) << FRACTION_BITS) + withLeadingOne;
  }
}
