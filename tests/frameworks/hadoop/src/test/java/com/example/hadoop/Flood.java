package com.example.hadoop;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.Progress;

/** Drives tasks through Hadoop's own contexts, with more records than either heap could hold. */
public final class Flood {
  private Flood() {}

  private static final class Tally<K, V> extends RecordWriter<K, V> {
    long records;
    Object last;

    @Override
    public void write(K key, V value) {
      records++;
      last = value;
    }

    @Override
    public void close(TaskAttemptContext context) {}
  }

  private static final class OneKey implements RawKeyValueIterator {
    private final DataOutputBuffer key = new DataOutputBuffer();
    private final DataInputBuffer keyBuffer = new DataInputBuffer();
    private final DataInputBuffer valueBuffer = new DataInputBuffer();
    private final byte[] one = {0, 0, 0, 1};
    private long left;

    OneKey(long count) throws IOException {
      left = count;
      new Reading().write(key);
    }

    @Override
    public boolean next() {
      keyBuffer.reset(key.getData(), key.getLength());
      valueBuffer.reset(one, one.length);
      return left-- > 0;
    }

    @Override
    public DataInputBuffer getKey() {
      return keyBuffer;
    }

    @Override
    public DataInputBuffer getValue() {
      return valueBuffer;
    }

    @Override
    public Progress getProgress() {
      return new Progress();
    }

    @Override
    public void close() {}
  }

  public static void main(String[] arguments) throws Exception {
    long count = Long.parseLong(arguments[0]);
    Configuration settings = new Configuration();
    settings.setLong("count", count);
    TaskAttemptID attempt = new TaskAttemptID("test", 1, TaskType.MAP, 0, 0);
    StatusReporter reporter = new TaskAttemptContextImpl.DummyReporter();

    Tally<LongWritable, LongWritable> written = new Tally<>();
    FileSplit split = new FileSplit(new Path("luck/throw"), 0, 100, null);
    try (LineRecordReader reader = new LineRecordReader()) {
      MapContext<LongWritable, Text, LongWritable, LongWritable> context =
          new MapContextImpl<>(settings, attempt, reader, written, null, reporter, split);
      reader.initialize(split, context);
      new Tasks.Fountain()
          .run(
              new WrappedMapper<LongWritable, Text, LongWritable, LongWritable>()
                  .getMapContext(context));
    }
    System.out.println("written " + written.records);

    Tally<Reading, IntWritable> summed = new Tally<>();
    RawComparator<Reading> allEqual = new AllEqual();
    ReduceContext<Reading, IntWritable, Reading, IntWritable> context =
        new ReduceContextImpl<>(
            settings,
            attempt,
            new OneKey(count),
            new GenericCounter(),
            new GenericCounter(),
            summed,
            null,
            reporter,
            allEqual,
            Reading.class,
            IntWritable.class);
    new Tasks.Adder()
        .run(
            new WrappedReducer<Reading, IntWritable, Reading, IntWritable>()
                .getReducerContext(context));
    System.out.println("summed " + summed.last);
  }

  private static final class AllEqual implements RawComparator<Reading> {
    @Override
    public int compare(Reading a, Reading b) {
      return a.compareTo(b);
    }

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return 0;
    }
  }
}
