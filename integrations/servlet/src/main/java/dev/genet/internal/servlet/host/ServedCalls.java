package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Container;
import dev.genet.internal.servlet.wire.OpenCalls;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The requests that one servlet is serving, and what it needs of them. */
final class ServedCalls implements OpenCalls {
  final Needs needs = new Needs();

  private final AtomicLong last = new AtomicLong();
  private final Map<Long, ServletCall> open = new ConcurrentHashMap<>();

  long open(ServletCall call) {
    long number = last.incrementAndGet();
    open.put(number, call);
    return number;
  }

  void close(long number) {
    open.remove(number);
  }

  @Override
  public Container containerOf(long number) {
    ServletCall call = open.get(number);
    if (call == null) {
      throw ServletCall.ended();
    }
    return call.container();
  }
}
