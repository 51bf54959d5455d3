package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.job.Lines;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Finds the lines in a chunk of text, and gives them as Hadoop's own reader does. */
final class LineInput {
  final LongWritable offset = new LongWritable();
  final Text line = new Text();

  private byte[] text = new byte[0];
  private int position;

  /** Where the array would start in the file. */
  private long origin;

  private int textStart;

  /** The lines from {@code start} on lie at that offset in their file. */
  void reset(byte[] lines, int start, long offsetInFile) {
    text = lines;
    position = start;
    origin = offsetInFile - start;
    textStart = offsetInFile == 0 ? start + Lines.markLength(lines, start, lines.length) : start;
  }

  boolean hasNext() {
    return textStart < text.length;
  }

  void next() {
    int lineBreak = Lines.nextBreak(text, textStart, text.length);
    offset.set(origin + position);
    line.set(text, textStart, lineBreak - textStart);
    position = Lines.afterBreak(text, lineBreak, text.length);
    textStart = position;
  }
}
