package dev.genet.internal.hadoop.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.Lines;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitsTest {
  @TempDir Path folder;

  private final Random random = new Random(1);

  private InputStream trickling(byte[] bytes, int start) {
    return new ByteArrayInputStream(bytes, start, bytes.length) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(
            target, offset, Math.min(length, 1 + random.nextInt(1 << random.nextInt(15))));
      }
    };
  }

  @Test
  void aSplitHasTheLinesThatHadoopGivesIt() throws IOException {
    TaskAttemptContext task = new TaskAttemptContextImpl(new Configuration(), new TaskAttemptID());
    Path file = folder.resolve("text");
    for (int round = 0; round < 1500; round++) {
      byte[] text = new byte[1 + random.nextInt(40)];
      for (int i = 0; i < text.length; i++) {
        text[i] = (byte) "\n\r\rabcdefgh".charAt(random.nextInt(4 + round % 8));
      }
      Files.write(file, text);
      int start = random.nextInt(text.length);
      int length = 1 + random.nextInt(text.length - start);

      List<String> expected = new ArrayList<>();
      try (LineRecordReader hadoops = new LineRecordReader()) {
        hadoops.initialize(
            new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, length, null), task);
        while (hadoops.nextKeyValue()) {
          expected.add(hadoops.getCurrentKey() + " " + hadoops.getCurrentValue());
        }
      }
      List<String> actual = new ArrayList<>();
      LineSplit split =
          new LineSplit(trickling(text, start), start, start + length, 1 + random.nextInt(20));
      for (Chunk chunk; (chunk = split.next()) != null; ) {
        byte[] lines = chunk.bytes;
        for (int at = 0, end; at < lines.length; at = Lines.afterBreak(lines, end, lines.length)) {
          end = Lines.nextBreak(lines, at, lines.length);
          actual.add((chunk.offset + at) + " " + new String(lines, at, end - at, UTF_8));
        }
      }
      assertThat(actual)
          .as("%s from %d for %d", Arrays.toString(text), start, length)
          .isEqualTo(expected);
    }
  }

  @Test
  void eachBlockIsInOneSplit() throws IOException {
    BlockSealer sealer = new BlockSealer(new DataKey(new byte[32]));
    List<byte[]> blocks = new ArrayList<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < 30; i++) {
      int length = random.nextInt(1 << random.nextInt(15));
      blocks.add(sealer.seal(Block.Kind.LINES, Block.OF_OWNER, new byte[length], length));
      out.write(blocks.get(i));
      out.write('\n');
    }
    byte[] file = out.toByteArray();
    for (int size : new int[] {7, 100, 8185, 8192, 20_000, file.length}) {
      List<byte[]> found = new ArrayList<>();
      for (int start = 0; start < file.length; start += size) {
        BlockSplit split =
            new BlockSplit(trickling(file, start), start, Math.min(file.length, start + size));
        for (Chunk chunk; (chunk = split.next()) != null; ) {
          found.add(chunk.bytes);
        }
      }
      assertThat(found).containsExactlyElementsOf(blocks);
    }
    BlockSplit cut = new BlockSplit(trickling(Arrays.copyOf(file, 90), 0), 0, 90);
    assertThatThrownBy(cut::next).hasMessageContaining("cut short or damaged");
  }
}
