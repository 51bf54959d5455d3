package dev.genet.internal.starter;

import java.util.stream.Collectors;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** The thread dump of each enclave, as text. */
@Endpoint(id = "enclavethreads")
public final class EnclaveThreads {
  private final Supervisor supervisor;

  EnclaveThreads(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  @ReadOperation(produces = "text/plain;charset=UTF-8")
  public String threadDump() {
    return supervisor.enclaves().stream()
        .map(
            enclave ->
                "Enclave of " + enclave.shownName() + ":\n\n" + enclave.statistics().threadDump())
        .collect(Collectors.joining("\n"));
  }
}
