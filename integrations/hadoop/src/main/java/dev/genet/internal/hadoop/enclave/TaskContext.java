package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.jspecify.annotations.Nullable;

/** Stands in for a mapper's or a reducer's context. */
final class TaskContext extends JobFacts
    implements MapContext<Object, Object, Object, Object>,
        ReduceContext<Object, Object, Object, Object> {
  private final String attempt;
  private final boolean isGrouped;
  private final TaskLink link;
  private final TaskRecords records;
  private final Iterator<@Nullable Object> values = new Values();
  private String status;

  /** Whether the current record is the first of its key, and no iterator has returned it yet. */
  private boolean firstValueWaits;

  TaskContext(TaskHead head, Role role, TaskSettings settings, TaskLink link, TaskRecords records) {
    super(settings, link);
    this.link = link;
    attempt = head.attempt;
    status = head.status;
    this.records = records;
    isGrouped = role != Role.MAPPER;
  }

  /** Runs an entry object over all the records. */
  @SuppressWarnings("unchecked")
  void run(Object entry) throws IOException, InterruptedException {
    if (entry instanceof Configurable) {
      ((Configurable) entry).setConf(getConfiguration());
    }
    if (isGrouped) {
      ((Reducer<Object, Object, Object, Object>) entry)
          .run(new WrappedReducer<>().getReducerContext(this));
    } else {
      ((Mapper<Object, Object, Object, Object>) entry)
          .run(new WrappedMapper<>().getMapContext(this));
    }
  }

  private final class Values implements Iterator<@Nullable Object> {
    @Override
    public boolean hasNext() {
      try {
        return firstValueWaits || records.keyGoesOn();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException("The key has no more values.");
      }
      try {
        if (!firstValueWaits) {
          records.next();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      firstValueWaits = false;
      return records.value();
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    boolean startsGroup = isGrouped && !records.keyGoesOn();
    boolean found = records.next();
    firstValueWaits = found && startsGroup;
    return found;
  }

  @Override
  public boolean nextKey() throws IOException {
    while (records.keyGoesOn()) {
      records.next();
    }
    return nextKeyValue();
  }

  @Override
  public @Nullable Object getCurrentKey() {
    return records.key();
  }

  @Override
  public @Nullable Object getCurrentValue() {
    return records.value();
  }

  @Override
  public Iterable<Object> getValues() {
    return () -> values;
  }

  @Override
  public void write(Object key, Object value) throws IOException {
    records.write(key, value);
  }

  @Override
  public @Nullable InputSplit getInputSplit() {
    try {
      return link.split();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return link.counter(name.getDeclaringClass().getName(), name.name());
  }

  @Override
  public Counter getCounter(String group, String name) {
    return link.counter(group, name);
  }

  @Override
  public String getStatus() {
    return status;
  }

  @Override
  public void setStatus(String newStatus) {
    status = newStatus;
    try {
      link.setStatus(newStatus);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public float getProgress() {
    return link.progress();
  }

  @Override
  public void progress() {
    try {
      link.keepAlive();
    } catch (IOException hostHasFailed) {
      // The task fails with the host's exception, and progress() throws none in Hadoop.
    }
  }

  @Override
  public TaskAttemptID getTaskAttemptID() {
    return TaskAttemptID.forName(attempt);
  }

  @Override
  public JobID getJobID() {
    return getTaskAttemptID().getJobID();
  }

  @Override
  public OutputCommitter getOutputCommitter() {
    throw onHost("the output committer");
  }
}
