package dev.genet.internal.hadoop.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.hadoop.wire.Destination;
import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.shield.SealedLines;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Encrypts a shielded task's records. */
final class ShieldedOutput {
  private static final byte[] LINE_END = {'\n'};

  private final TaskLink host;
  private final OwnersJob job;
  private final Destination destination;
  private final Envelopes envelopes;
  private final byte[] separator;
  private final BytesWritable sealedKey = new BytesWritable();
  private final BytesWritable sealedValue = new BytesWritable();
  private final Text sealedLine = new Text();
  private final SealedLines.Sealer lines;
  private final Map<String, SealedLines.Sealer> namedLines = new HashMap<>();

  ShieldedOutput(TaskLink host, OwnersJob job, Destination destination, Configuration settings) {
    this.host = host;
    this.job = job;
    this.destination = destination;
    envelopes = new Envelopes(job, settings);
    separator = settings.get("mapreduce.output.textoutputformat.separator", "\t").getBytes(UTF_8);
    lines = new SealedLines.Sealer(job.key, line -> host.write(textOf(line), NullWritable.get()));
  }

  synchronized void write(@Nullable Object key, @Nullable Object value) throws IOException {
    if (destination == Destination.TEXT_FILE) {
      writeLine(lines, key, value);
    } else if (destination == Destination.SEQUENCE_FILE) {
      host.write(
          holding(sealedKey, envelopes.sealRecord(writable(key), writable(value))),
          NullWritable.get());
    } else {
      byte[] sealed = envelopes.sealKey(writable(key));
      host.write(
          holding(sealedKey, sealed),
          holding(sealedValue, envelopes.sealValue(writable(value), sealed)));
    }
  }

  synchronized void writeNamed(
      @Nullable String output, String basePath, @Nullable Object key, @Nullable Object value)
      throws IOException {
    SealedLines.Sealer file = namedLines.get(basePath);
    if ((file == null && !job.allowsOutput(basePath))
        || (output != null && !output.equals(basePath) && !job.allowsOutput(output))) {
      throw host.refuse(
          "The task wrote to a named output or a path that the host would see. List each in the sealed setting "
              + OwnersJob.OUTPUTS
              + ". [GEN708]");
    }
    if (file == null) {
      file =
          new SealedLines.Sealer(
              job.key, line -> host.writeNamed(output, basePath, textOf(line), NullWritable.get()));
      namedLines.put(basePath, file);
    }
    writeLine(file, key, value);
  }

  /** The line that Hadoop's text format would write. */
  private void writeLine(OutputStream file, @Nullable Object key, @Nullable Object value)
      throws IOException {
    boolean hasKey = key != null && !(key instanceof NullWritable);
    boolean hasValue = value != null && !(value instanceof NullWritable);
    byte[] keyText = hasKey ? printed(Objects.requireNonNull(key)) : new byte[0];
    byte[] valueText = hasValue ? printed(Objects.requireNonNull(value)) : new byte[0];
    if (hasKey || hasValue) {
      try {
        file.write(keyText);
        file.write(separator, 0, hasKey && hasValue ? separator.length : 0);
        file.write(valueText);
        file.write(LINE_END);
      } catch (SealedLines.LineTooLongException e) {
        // An exception's own message would be withheld.
        throw host.refuse(String.valueOf(e.getMessage()));
      }
    }
  }

  private static byte[] printed(Object part) {
    return part instanceof Text ? ((Text) part).copyBytes() : part.toString().getBytes(UTF_8);
  }

  private Writable writable(@Nullable Object part) {
    if (!(part instanceof Writable)) {
      String obstacle = Packer.obstacleTo(part);
      throw host.refuse(
          obstacle != null ? obstacle : "The task wrote null. Write NullWritable.get(). [GEN706]");
    }
    return (Writable) part;
  }

  private Text textOf(byte[] line) {
    sealedLine.set(line);
    return sealedLine;
  }

  private static BytesWritable holding(BytesWritable holder, byte[] bytes) {
    holder.set(bytes, 0, bytes.length);
    return holder;
  }
}
