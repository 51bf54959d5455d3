package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.enclave.Entries;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/** The way into the enclave for a mapper, a combiner or a reducer. */
public class TaskDriver {
  private final Object entry;

  public TaskDriver(long untrustedHandle) {
    entry = Entries.byHandle(untrustedHandle);
  }

  public TaskDriver(String untrustedEntryClass) throws Throwable {
    entry = Entries.construct(untrustedEntryClass);
  }

  /** Runs the entry object's {@code run} over all that the host delivers. */
  public void run(TaskHead head, HostTask host) throws IOException, InterruptedException {

    TaskSettings settings = new TaskSettings(head.settings());
    drive(head, settings, new HostLink(host, settings));
  }

  @SuppressWarnings("unchecked")
  protected final void drive(TaskHead head, TaskSettings settings, TaskLink link)
      throws IOException, InterruptedException {
    settings.link = link;
    TaskContext context = new TaskContext(head, settings, link);
    try (Closeable rest = link::flush) {
      if (entry instanceof Configurable) {
        ((Configurable) entry).setConf(settings);
      }
      if (head.role == Role.MAPPER) {
        ((Mapper<Object, Object, Object, Object>) entry)
            .run(new WrappedMapper<>().getMapContext(context));
      } else {
        ((Reducer<Object, Object, Object, Object>) entry)
            .run(new WrappedReducer<>().getReducerContext(context));
      }
    }
  }
}
