package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClocksTest {
  private static final String VAULT =
      """
      import java.time.*;
      public class Vault {
        Clock echo(Clock clock) { return clock.withZone(ZoneOffset.ofHours(3)).withZone(clock.getZone()); }
        long year(InstantSource source) { return source.millis() / 31556952000L; } }""";
  private static final String OWN =
      """
      import java.time.*;
      public class Own extends Clock {
        public ZoneId getZone() { return ZoneOffset.UTC; }
        public Clock withZone(ZoneId zone) { return this; }
        public Instant instant() { return Instant.EPOCH; }
        public String toString() { return "SystemClock[Z]"; } }""";

  @TempDir Path folder;

  private Loopback hostThat(String statements) throws IOException {
    String main =
        "import java.time.*; public class Main { public static void main(String[] a) { %s } }";
    return new Loopback(folder, Project.of(main.formatted(statements), VAULT, OWN), "Vault");
  }

  @Test
  void jdksClocksCrossBothWays() throws IOException {
    Loopback program =
        hostThat(
            """
            Clock fixed = Clock.fixed(Instant.ofEpochSecond(-1L << 40, 7), ZoneId.of("Asia/Tokyo"));
            for (Clock clock : new Clock[] {
                Clock.systemUTC(), Clock.system(ZoneId.of("UTC+01:30")), fixed, Clock.tickMinutes(ZoneOffset.UTC),
                Clock.offset(Clock.tick(fixed, Duration.ofMillis(250)), Duration.ofDays(-400).plusNanos(1))}) {
              Clock back = new Vault().echo(clock);
              System.out.println(back + " " + back.equals(clock) + " " + new Vault().year(clock));
            }
            System.out.println(new Vault().echo(Clock.systemUTC()).equals(Clock.systemUTC()));
            System.out.println(new Vault().year(new Own()));""");
    assertThat(program.same()).hasLineCount(7).doesNotContain("false");
  }

  @Test
  void wrapperOfTheApplicationsClockIsNotTakenForTheJdks() throws IOException {
    assertThat(
            hostThat("new Vault().year(Clock.offset(new Own(), Duration.ofDays(1)));")
                .partitioned()
                .err())
        .contains("wraps one of the application", "[GEN625]");
  }

  @Test
  void profileWithoutClocksRefusesThem() throws IOException {
    Loopback program = hostThat("new Vault().year(new Own());");
    assertThat(program.plan().inputs().classes())
        .extracting(permitted -> permitted.type().getClassName())
        .containsOnly("Vault", "Own");
  }
}
