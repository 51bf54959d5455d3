package dev.genet.internal.hadoop.host;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.host.Adapted;
import dev.genet.internal.host.KeyServiceClient;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Carries the way to the owner's key service from a job to its tasks' JVMs. */
final class KeyServiceSettings {
  private static final List<String> NAMES =
      Arrays.asList(KeyServiceClient.ADDRESS, KeyServiceClient.CREDENTIAL);

  private KeyServiceSettings() {}

  static void prepare(Configuration job) {
    if (Adapted.boundaryOf(TaskDriver.class).shields.owner == null) {
      return;
    }
    for (String name : NAMES) {
      String value = job.get(name, System.getProperty(name));
      if (value == null) {
        throw new EnclaveException(
            "The job's enclave has an <Owner>. Submit it with -D"
                + KeyServiceClient.ADDRESS
                + "=URL and -D"
                + KeyServiceClient.CREDENTIAL
                + "=FILE. [GEN530]");
      }
      job.set(name, value);
    }
    Containers.requireShipped(job, job.get(KeyServiceClient.CREDENTIAL));
    apply(job);
  }

  static void apply(Configuration job) {
    NAMES.stream()
        .filter(name -> job.get(name) != null)
        .forEach(name -> System.setProperty(name, job.get(name)));
  }
}
