package dev.genet.internal.starter;

import dev.genet.internal.host.Gate;
import java.util.List;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;

/** {@code UP} while every enclave that has started answers, and has its singleton beans. */
final class EnclaveHealth implements HealthIndicator {
  private final Supervisor supervisor;

  EnclaveHealth(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  @Override
  public Health health() {
    List<Gate> enclaves = supervisor.enclaves();
    // A program that runs plain must not look protected.
    Health.Builder health =
        enclaves.isEmpty()
            ? Health.unknown().withDetail("reason", "No enclave has started.")
            : Health.up();
    for (Gate enclave : enclaves) {
      boolean alive = enclave.isAlive();
      health.withDetail(
          enclave.shownName(),
          alive ? "alive" : enclave.hasEnded() ? "ended" : "stopped or frozen");
      if (!alive) {
        health.down();
      }
    }
    String obstacle = supervisor.obstacle();
    return obstacle == null ? health.build() : health.down().withDetail("reason", obstacle).build();
  }
}
