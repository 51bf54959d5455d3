package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.enclave.Entries;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.Closeable;
import java.io.IOException;

/** The way into the enclave for a mapper, a combiner or a reducer. */
public class TaskDriver {
  private final Object entry;
  private final String entryClass;

  public TaskDriver(long untrustedHandle) {
    entry = Entries.byHandle(untrustedHandle);
    entryClass = entry.getClass().getName();
  }

  public TaskDriver(String untrustedEntryClass) throws Throwable {
    entry = Entries.makerOf(untrustedEntryClass).make();
    entryClass = untrustedEntryClass;
  }

  /** Runs the entry object's {@code run} over all that the host delivers. */
  public void run(TaskHead head, HostTask host) throws IOException, InterruptedException {
    TaskSettings settings = new TaskSettings(head.settings());
    HostLink link = new HostLink(host, settings);
    try (Closeable rest = link::flush) {
      drive(head, settings, link);
    }
  }

  protected final String entryClass() {
    return entryClass;
  }

  protected final void drive(TaskHead head, TaskSettings settings, TaskLink link)
      throws IOException, InterruptedException {
    settings.link = link;
    new TaskContext(head, head.role, settings, link, link).run(entry);
  }
}
