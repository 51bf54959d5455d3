package dev.genet.internal.servlet.host;

import jakarta.servlet.http.HttpSessionBindingEvent;
import jakarta.servlet.http.HttpSessionBindingListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What the container holds for an attribute whose value stays in the enclave. It is not
 * serializable, since the value does not outlive its enclave.
 */
final class Placeholder implements HttpSessionBindingListener {
  private static final int RELEASES_PER_REQUEST = 4096;
  private static final Queue<Long> RELEASED = new ConcurrentLinkedQueue<>();

  final long number;

  Placeholder(long number) {
    this.number = number;
  }

  /** Numbers for the next request to take along. */
  static long[] takeReleased() {
    List<Long> numbers = new ArrayList<>(0);
    for (Long next; numbers.size() < RELEASES_PER_REQUEST && (next = RELEASED.poll()) != null; ) {
      numbers.add(next);
    }
    long[] taken = new long[numbers.size()];
    Arrays.setAll(taken, numbers::get);
    return taken;
  }

  static void release(long number) {
    RELEASED.add(number);
  }

  @Override
  public void valueUnbound(HttpSessionBindingEvent event) {
    release(number);
  }

  @Override
  public String toString() {
    return "a value in the enclave";
  }
}
