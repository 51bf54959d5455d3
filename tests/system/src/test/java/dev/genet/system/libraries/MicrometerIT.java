package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Meters that the enclave uses are the host's. */
@Slow
class MicrometerIT {
  private static final List<String> JARS = List.of("micrometer-core", "micrometer-commons");

  @Test
  void countersAndTimersCountWithoutARule(@TempDir Path folder) throws IOException {
    App app =
        LoggingIT.compile(
                folder,
                JARS,
                """
                import io.micrometer.core.instrument.*;
                import java.time.Duration;
                public class Main {
                  public static void main(String[] arguments) throws Exception {
                    MeterRegistry meters = new io.micrometer.core.instrument.simple.SimpleMeterRegistry();
                    System.out.println(new Vault(meters, meters.counter("given")).work());
                    meters.getMeters().stream()
                        .map(meter -> meter.getId() + " " + meter.getId().getDescription() + " " + meter.measure().iterator().next().getValue())
                        .sorted()
                        .forEach(System.out::println);
                  }
                }
                class Vault {
                  private final MeterRegistry meters;
                  private final Counter given;
                  private final Timer built;
                  private int runs;
                  Vault(MeterRegistry meters, Counter given) {
                    this.meters = meters;
                    this.given = given;
                    built = Timer.builder("built").tag("kind", "a").description("made by a builder").register(meters);
                  }
                  String work() throws Exception {
                    given.increment(2);
                    meters.counter("named", "result", "ok").increment();
                    meters.counter("named", Tags.of("result", "ok")).increment();
                    Counter.builder("counter").baseUnit("cards").register(meters).increment(3);
                    meters.summary("sizes").record(10);
                    built.record(() -> { runs++; });
                    int one = built.record(() -> 1);
                    String text = built.record(() -> "supplied") + built.recordCallable(() -> " called");
                    built.wrap((Runnable) () -> runs++).run();
                    built.record(Duration.ofMillis(5));
                    Timer.start(meters).stop(meters.timer("sampled"));
                    return text + one + runs + " " + given.count() + " " + built.count();
                  }
                }
                """)
            .partition("Vault");
    assertThat(app.same())
        .startsWith("supplied called12 2.0 6\n")
        .contains("made by a builder 6.0", "tag(result=ok)]} null 2.0", "'sampled'");
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
  }

  @Test
  void whatWouldCountNothingIsRefused(@TempDir Path folder) throws IOException {
    App app =
        LoggingIT.compile(
            folder,
            JARS,
            """
            import io.micrometer.core.instrument.*;
            public class Main {
              public static void main(String[] arguments) { Vault.work(Metrics.globalRegistry); }
            }
            class Vault {
              static void work(MeterRegistry meters) {
                meters.gauge("size", new java.util.concurrent.atomic.AtomicInteger());
                Metrics.counter("global");
              }
            }
            """);
    assertThat(app.configure("Vault").tryPartition().refused())
        .contains("Register the meter on the host", "Have a MeterRegistry injected");
  }
}
