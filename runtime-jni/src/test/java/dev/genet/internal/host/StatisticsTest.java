package dev.genet.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class StatisticsTest {
  @Property(tries = 200, seed = "1")
  void percentilesAreRoundedUpByAtMostAQuarter(
      @ForAll @LongRange(min = 4, max = 1L << 40) long nanos) {
    Statistics statistics = new Statistics();
    assertThat(statistics.getLatencyMedianMicros()).isZero();
    for (int call = 0; call < 100; call++) {
      statistics.ended(call, call < 98 ? nanos : 10 * nanos);
    }
    double micros = (double) nanos / 1000;
    assertThat(statistics.getCalls()).isEqualTo(100);
    assertThat(statistics.getLatencyMeanMicros()).isBetween(1.179 * micros, 1.181 * micros);
    assertThat(statistics.getLatencyMedianMicros()).isBetween(micros, 1.2501 * micros);
    assertThat(statistics.getLatency99thMicros()).isBetween(10 * micros, 12.501 * micros);
  }
}
