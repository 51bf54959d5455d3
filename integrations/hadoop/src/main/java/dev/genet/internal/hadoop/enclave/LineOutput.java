package dev.genet.internal.hadoop.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.LineChunks;
import dev.genet.internal.job.TaskAccount;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Writes a text file as blocks. Hadoop's text format adds the LF that follows each. */
final class LineOutput implements ShieldedOutput {
  private final TaskLink host;
  private final TaskAccount account;
  private final BlockSealer file;
  private final Sink sink;
  private final LineChunks lines;
  private final byte[] separator;

  /** Writes a key without a value. */
  interface Sink {
    void accept(Text block) throws IOException;
  }

  LineOutput(TaskLink host, TaskAccount account, String name, Configuration settings, Sink sink) {
    this.host = host;
    this.account = account;
    this.sink = sink;
    file = account.newFile(name);
    lines =
        new LineChunks(
            (text, length) ->
                sink.accept(new Text(account.seal(file, Block.Kind.LINES, text, length))));
    separator = settings.get("mapreduce.output.textoutputformat.separator", "\t").getBytes(UTF_8);
  }

  /** The line that Hadoop's text format would write. */
  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    byte[] keyText = printed(key);
    byte[] valueText = printed(value);
    if (keyText == null && valueText == null) {
      return;
    }
    try {
      if (keyText != null) {
        lines.write(keyText);
      }
      if (valueText != null) {
        lines.write(separator, 0, keyText == null ? 0 : separator.length);
        lines.write(valueText);
      }
      lines.write('\n');
    } catch (LineChunks.LineTooLongException e) {
      // An exception's own message would be withheld.
      throw host.refuse(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void finish() throws IOException {
    lines.close();
    sink.accept(new Text(account.endWithLedger(file)));
  }

  /** For a named output, in place of {@link #finish}. */
  void close() throws IOException {
    lines.close();
    sink.accept(new Text(account.end(file)));
  }

  private static byte @Nullable [] printed(@Nullable Object part) {
    if (part == null || part instanceof NullWritable) {
      return null;
    }
    return part instanceof Text ? ((Text) part).copyBytes() : part.toString().getBytes(UTF_8);
  }
}
