package com.example.hadoop;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** The entry classes. An input line is a station, an hour and an amount. */
@SuppressWarnings("SameNameButDifferent") // Hadoop's two Contexts, written as its users do.
public final class Tasks {
  private Tasks() {}

  enum Seen {
    LINES,
    REUSED_LINES,
    NEVER
  }

  public static final class Parser extends Mapper<LongWritable, Text, Reading, IntWritable>
      implements Configurable {
    static String scaleSetting = "readings.scale";

    private final Reading reading = new Reading();
    private Configuration settings;
    private Text lastLine;
    private long offsets;

    @Override
    public void setConf(Configuration given) {
      settings = given;
    }

    @Override
    public Configuration getConf() {
      return settings;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.getCounter(Seen.LINES).increment(1);
      context.getCounter(Seen.REUSED_LINES).increment(line == lastLine ? 1 : 0);
      lastLine = line;
      offsets += offset.get();
      String[] words = line.toString().split(" ", -1);
      reading.station = words[0];
      reading.hour = Integer.parseInt(words[1]);
      context.write(
          reading, new IntWritable(Integer.parseInt(words[2]) * settings.getInt(scaleSetting, 1)));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.getCounter(Seen.NEVER);
      context.getCounter("sums", "offsets").setValue(offsets);
      reading.station = "lines";
      reading.hour = (int) (offsets % 1000);
      context.write(reading, new IntWritable((int) context.getCounter(Seen.LINES).getValue()));
    }
  }

  public static final class Adder extends Reducer<Reading, IntWritable, Reading, IntWritable> {
    @Override
    protected void reduce(Reading key, Iterable<IntWritable> amounts, Context context)
        throws IOException, InterruptedException {
      int sum = 0;
      for (IntWritable amount : amounts) {
        sum += amount.get();
      }
      context.write(key, new IntWritable(sum));
    }
  }

  /** Reads only the start of each group, and sees the key change as it goes. */
  public static final class Lister extends Reducer<Reading, IntWritable, Text, Text> {
    private MultipleOutputs<Text, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(Reading key, Iterable<IntWritable> amounts, Context context)
        throws IOException, InterruptedException {
      StringBuilder first = new StringBuilder();
      for (IntWritable amount : amounts) {
        first.append(key).append('=').append(amount).append(' ');
        if (first.length() > 40) {
          break;
        }
      }
      context.write(new Text(key.station), new Text(first.toString()));
      outputs.write("stations", new Text(key.station), NullWritable.get());
      outputs.write(
          new Text(key.station), null, context.getConfiguration().get("path", "by/" + key.station));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  /** Pulls its own records, stops early, and tells what its context says. */
  public static final class Puller extends Mapper<Object, Object, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      context.setStatus("pulling");
      context.progress();
      Configuration settings = context.getConfiguration();
      List<Object> facts =
          List.of(
              context.getStatus(),
              context.getJobName(),
              context.getNumReduceTasks(),
              context.getOutputKeyClass(),
              context.getTaskAttemptID().getTaskType(),
              context.getInputSplit() instanceof FileSplit file ? file.getPath().getName() : "many",
              String.valueOf(settings.get("greeting")),
              String.valueOf(settings.get("mapred.job.name")),
              String.valueOf(settings.get(MRJobConfig.MAP_CLASS_ATTR)));
      context.write(new Text("facts"), new Text(facts.toString()));
      try {
        for (int left = settings.getInt("pull", 3); left > 0 && context.nextKeyValue(); left--) {
          String file = settings.get(MRJobConfig.MAP_INPUT_FILE, "");
          context.write(
              new Text(file.substring(file.lastIndexOf('/') + 1)),
              new Text(context.getCurrentValue().toString()));
        }
      } catch (IOException e) {
        context.write(new Text("caught"), new Text(e.getMessage()));
      }
    }
  }

  /** Writes {@code count} records in one call. */
  public static final class Fountain
      extends Mapper<LongWritable, Text, LongWritable, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      LongWritable number = new LongWritable();
      for (long left = context.getConfiguration().getLong("count", 0); left > 0; left--) {
        number.set(left);
        context.write(offset, number);
      }
    }
  }

  /** Fails in its first attempt, as its line says. Then it tells where it runs. */
  public static final class Unlucky extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (context.getTaskAttemptID().getId() == 0 && line.toString().equals("throw")) {
        throw new IOException("bad luck", new ArithmeticException("no reason"));
      } else if (context.getTaskAttemptID().getId() == 0 && line.toString().equals("halt")) {
        Runtime.getRuntime().halt(7);
      }
      context.write(line, new Text("in an enclave: " + isInEnclave()));
    }

    private static boolean isInEnclave() {
      return ClassLoader.getSystemClassLoader().getClass().getName().startsWith("dev.genet.");
    }
  }
}
