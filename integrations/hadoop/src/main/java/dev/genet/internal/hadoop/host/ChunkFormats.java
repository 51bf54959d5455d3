package dev.genet.internal.hadoop.host;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReader;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReaderWrapper;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** What submission puts in the place of Hadoop's text formats. They split files as those do. */
public final class ChunkFormats {
  private ChunkFormats() {}

  static void putInto(Configuration job) {
    String setting = MRJobConfig.INPUT_FORMAT_CLASS_ATTR;
    String format = job.getTrimmed(setting, TextInputFormat.class.getName());
    if (format.equals(TextInputFormat.class.getName())) {
      Substitutes.put(job, setting, OfText.class);
    } else if (format.equals(CombineTextInputFormat.class.getName())) {
      Substitutes.put(job, setting, OfCombinedText.class);
    }
  }

  /** The enclave's stand-in for a mapper takes any object. */
  @SuppressWarnings("unchecked")
  private static RecordReader<LongWritable, Text> asOfLines(RecordReader<?, ?> reader) {
    return (RecordReader<LongWritable, Text>) reader;
  }

  /** For {@link TextInputFormat}. */
  public static final class OfText extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return asOfLines(new ChunkReader());
    }
  }

  /** For {@link CombineTextInputFormat}. */
  public static final class OfCombinedText extends CombineTextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) throws IOException {
      return new CombineFileRecordReader<>((CombineFileSplit) split, task, OneOfTheFiles.class);
    }
  }

  private static final class OneOfTheFiles
      extends CombineFileRecordReaderWrapper<LongWritable, Text> {
    @SuppressWarnings("UnusedMethod") // Hadoop calls it by reflection.
    OneOfTheFiles(CombineFileSplit split, TaskAttemptContext task, Integer index)
        throws IOException, InterruptedException {
      super(new OfText(), split, task, index);
    }
  }
}
