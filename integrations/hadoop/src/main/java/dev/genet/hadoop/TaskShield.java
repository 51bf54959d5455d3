package dev.genet.hadoop;

import dev.genet.internal.hadoop.enclave.HostLink;
import dev.genet.internal.hadoop.enclave.OwnersJob;
import dev.genet.internal.hadoop.enclave.ShieldedLink;
import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.hadoop.enclave.TaskSettings;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;

/**
 * The shield for all of an enclave's mappers, combiners and reducers; docs/frameworks.md describes
 * it. Only its name is API: give it in a {@code ShieldClass} rule.
 */
public final class TaskShield extends TaskDriver {
  public TaskShield(long untrustedHandle) {
    super(untrustedHandle);
  }

  public TaskShield(String untrustedEntryClass) throws Throwable {
    super(untrustedEntryClass);
  }

  @Override
  public void run(TaskHead given, HostTask task) throws IOException, InterruptedException {
    // The host's link has settings of its own, which nothing that the host sends can leave.
    HostLink host = new HostLink(task, new TaskSettings(Collections.emptyMap()));
    OwnersJob job = OwnersJob.open(given, entryClass(), host);
    TaskHead head =
        new TaskHead(
            given.role, given.stages, given.writesSequenceFile, given.attempt, "", job.settings);
    TaskSettings settings = new TaskSettings(job.settings);
    try (Closeable rest = host::flush;
        ShieldedLink link = new ShieldedLink(host, job, head, settings)) {
      drive(head, settings, link);
      link.finish();
    }
  }
}
