package com.example.jmh;

import com.example.benchmark.Callee;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Single calls, back to back or as far apart as on a quiet server. The pause is not timed. */
@State(Scope.Thread)
public class Latencies {
  @Param({"0", "2"})
  public int pauseMillis;

  private final Callee callee = new Callee();

  @Setup(Level.Invocation)
  public void pause() throws InterruptedException {
    if (pauseMillis > 0) {
      Thread.sleep(pauseMillis);
    }
  }

  @Benchmark
  public void call() {
    callee.empty();
  }

  @Benchmark
  public int overTcp(Loopback loopback) throws IOException {
    return loopback.roundTrip();
  }
}
