package dev.genet.internal.hadoop.host;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads a text file in chunks of lines or in encrypted blocks. Where neither fits, it leaves the
 * file to Hadoop's own reader.
 */
final class ChunkReader extends RecordReader<Object, Object> {
  private static final int CHUNK_BYTES = 256 << 10;

  /** They begin the names of the options with which Hadoop's reader opens a file. */
  private static final String FILE_OPTIONS = "mapreduce.job.input.file.";

  private @Nullable RecordReader<?, ?> hadoops;
  private @Nullable FSDataInputStream file;
  private @Nullable InputStream contents;
  private Source source = () -> null;
  private @Nullable Chunk chunk;
  private long start;
  private long length;

  /** The chunks of a split. */
  interface Source {
    @Nullable Chunk next() throws IOException;
  }

  @Override
  public void initialize(InputSplit given, TaskAttemptContext task)
      throws IOException, InterruptedException {
    FileSplit split = (FileSplit) given;
    Configuration job = task.getConfiguration();
    Path path = split.getPath();
    start = split.getStart();
    length = split.getLength();
    CompressionCodec codec = new CompressionCodecFactory(job).getCodec(path);
    // The format may have come with a copy of another job's configuration.
    boolean isForEnclave = Stage.MAP.isInEnclave(job);
    if (isForEnclave && ShieldedJob.isRequired() && BlockSplit.fits(open(path, 0, codec, job))) {
      // The first split has all of a compressed file.
      source =
          codec == null
              ? new BlockSplit(open(path, start, null, job), start, start + length)
              : new BlockSplit(open(path, 0, codec, job), 0, start == 0 ? Long.MAX_VALUE : 0);
    } else if (isForEnclave && codec == null && hasUsualLines(job)) {
      source = new LineSplit(open(path, start, null, job), start, start + length, CHUNK_BYTES);
    } else {
      close();
      hadoops = new TextInputFormat().createRecordReader(split, task);
      hadoops.initialize(split, task);
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    chunk = source.next();
    return hadoops != null ? hadoops.nextKeyValue() : chunk != null;
  }

  @Override
  public @Nullable Object getCurrentKey() throws IOException, InterruptedException {
    return hadoops != null ? hadoops.getCurrentKey() : null;
  }

  @Override
  public @Nullable Object getCurrentValue() throws IOException, InterruptedException {
    return hadoops != null ? hadoops.getCurrentValue() : chunk;
  }

  @Override
  public float getProgress() throws IOException, InterruptedException {
    if (hadoops != null) {
      return hadoops.getProgress();
    }
    return file == null || length == 0
        ? 0
        : Math.max(0, Math.min(1, (file.getPos() - start) / (float) length));
  }

  @Override
  public void close() throws IOException {
    try (Closeable opened = file;
        Closeable decompressed = contents;
        Closeable theirs = hadoops) {
      file = null;
      contents = null;
    }
  }

  private static boolean hasUsualLines(Configuration job) {
    return job.get("textinputformat.record.delimiter") == null
        && job.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE
        && job.getPropsWithPrefix(FILE_OPTIONS).isEmpty();
  }

  private InputStream open(
      Path path, long position, @Nullable CompressionCodec codec, Configuration job)
      throws IOException {
    close();
    file = path.getFileSystem(job).open(path);
    file.seek(position);
    contents = codec == null ? null : codec.createInputStream(file);
    return contents != null ? contents : file;
  }
}
