package com.example.encrypting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.ShieldKey;
import dev.genet.internal.shield.SealedLines;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** The shielded job's baseline: the same cryptography, written by hand into ordinary tasks. */
@SuppressWarnings("SameNameButDifferent") // Hadoop's two Contexts.
public final class EncryptingGrep {
  private static final ShieldKey KEY = readKey();
  private static final byte[] JOB = "grep".getBytes(UTF_8);

  private EncryptingGrep() {}

  public static void main(String[] arguments) throws Exception {
    Configuration settings = new Configuration();
    String[] paths = new GenericOptionsParser(settings, arguments).getRemainingArgs();
    Job job = Job.getInstance(settings, "grep");
    job.setJarByClass(EncryptingGrep.class);
    job.setMapperClass(Search.class);
    job.setCombinerClass(Subtotal.class);
    job.setReducerClass(Total.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  private static ShieldKey readKey() {
    try {
      return ShieldKey.read(Paths.get("keys.txt"), SealedLines.KEY);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static BytesWritable sealed(long count, byte[] sealedKey) {
    return new BytesWritable(
        KEY.encrypt(ByteBuffer.allocate(Long.BYTES).putLong(count).array(), sealedKey));
  }

  private static long sum(Iterable<BytesWritable> counts, byte[] sealedKey) {
    long sum = 0;
    for (BytesWritable count : counts) {
      sum += ByteBuffer.wrap(KEY.decrypt(count.copyBytes(), sealedKey)).getLong();
    }
    return sum;
  }

  /** Does what {@link RegexMapper} does. */
  public static final class Search
      extends Mapper<LongWritable, Text, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Pattern pattern = Pattern.compile(context.getConfiguration().get(RegexMapper.PATTERN));
      Text text = new Text();
      while (context.nextKeyValue()) {
        Text sealed = context.getCurrentValue();
        SealedLines.Line line = SealedLines.open(KEY, sealed.getBytes(), sealed.getLength());
        text.set(line.bytes, line.textStart(), line.textEnd() - line.textStart());
        for (Matcher matcher = pattern.matcher(text.toString()); matcher.find(); ) {
          byte[] key = KEY.encryptDeterministically(matcher.group().getBytes(UTF_8), JOB);
          context.write(new BytesWritable(key), sealed(1, key));
        }
      }
    }
  }

  /** The combiner. */
  public static final class Subtotal
      extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    @Override
    protected void reduce(BytesWritable key, Iterable<BytesWritable> counts, Context context)
        throws IOException, InterruptedException {
      byte[] sealedKey = key.copyBytes();
      context.write(key, sealed(sum(counts, sealedKey), sealedKey));
    }
  }

  /** The reducer. */
  public static final class Total
      extends Reducer<BytesWritable, BytesWritable, Text, NullWritable> {
    @Override
    protected void reduce(BytesWritable key, Iterable<BytesWritable> counts, Context context)
        throws IOException, InterruptedException {
      byte[] sealedKey = key.copyBytes();
      List<byte[]> lines = new ArrayList<>();
      try (OutputStream sealer = new SealedLines.Sealer(KEY, lines::add)) {
        sealer.write(KEY.decrypt(sealedKey, JOB));
        sealer.write(("\t" + sum(counts, sealedKey) + "\n").getBytes(UTF_8));
      }
      context.write(new Text(lines.get(0)), NullWritable.get());
    }
  }
}
