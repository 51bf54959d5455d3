package dev.genet.internal.starter;

import dev.genet.internal.host.EnclaveMXBean;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** What JMX shows of each enclave, as meters. */
final class EnclaveMetrics implements MeterBinder {
  private static final Map<String, ToDoubleFunction<EnclaveMXBean>> COUNTERS =
      Map.of(
          "genet.refusals", EnclaveMXBean::getRefusals,
          "genet.blocks", EnclaveMXBean::getBlocks,
          "genet.failures", EnclaveMXBean::getFailures,
          "genet.restarts", EnclaveMXBean::getRestarts);

  private final Supervisor supervisor;

  EnclaveMetrics(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    supervisor.forEachEnclave(
        enclave -> bind(enclave.statistics(), Tags.of("enclave", enclave.shownName()), registry));
  }

  private static void bind(EnclaveMXBean enclave, Tags tags, MeterRegistry registry) {
    Gauge.builder("genet.alive", enclave, each -> each.isAlive() ? 1 : 0)
        .tags(tags)
        .register(registry);
    Gauge.builder("genet.handles", enclave, EnclaveMXBean::getHandles)
        .tags(tags)
        .register(registry);
    FunctionTimer.builder(
            "genet.calls",
            enclave,
            EnclaveMXBean::getCalls,
            each -> each.getLatencyMeanMicros() * (double) each.getCalls(),
            TimeUnit.MICROSECONDS)
        .tags(tags)
        .register(registry);
    COUNTERS.forEach(
        (name, count) ->
            FunctionCounter.builder(name, enclave, count).tags(tags).register(registry));
  }
}
