package dev.genet.system.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.Groups;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.job.Shuffle;
import dev.genet.internal.job.ShuffleReader;
import dev.genet.internal.job.ShuffleWriter;
import dev.genet.internal.job.Span;
import dev.genet.internal.job.TaskAccount;
import dev.genet.internal.shield.KeyFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A word count whose tasks seal and account as shielded ones do, and whose host is the test. */
final class ModelJob {
  private final DataKey key;
  private final SealedSettings settings;
  private final String stages;
  private final int partitions;

  /** What a host sorts. */
  @SuppressWarnings("ArrayRecordComponent")
  record Shuffled(byte[] key, byte[] values) {
    boolean isAccount() {
      return Arrays.equals(key, 0, 16, new byte[16], 0, 16);
    }
  }

  ModelJob(Path keys, Path sealedSettings, String stages, int partitions) throws IOException {
    key = new DataKey(KeyFile.read(keys, DataKey.NAME));
    settings = new SealedSettings(key, Files.readString(sealedSettings).strip());
    this.stages = stages;
    this.partitions = partitions;
  }

  static List<byte[]> blocksOf(byte[] file) {
    List<byte[]> blocks = new ArrayList<>();
    for (int at = 0; at < file.length; at += blocks.get(blocks.size() - 1).length + 1) {
      int length =
          Block.parse(Arrays.copyOfRange(file, at, at + Block.HEADER_BYTES)).sealedLength();
      blocks.add(Arrays.copyOfRange(file, at, at + length));
    }
    return blocks;
  }

  static byte[] fileOf(List<byte[]> blocks) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (byte[] block : blocks) {
      file.writeBytes(block);
      file.write('\n');
    }
    return file.toByteArray();
  }

  /** A task of a job without reducers, which writes its lines again, and to a named output. */
  List<byte[]> copy(List<byte[]> blocks) {
    TaskAccount account = new TaskAccount(key, settings, stages);
    byte[] text = read(account, blocks).getBytes(UTF_8);
    BlockSealer named = account.newFile("sizes");
    byte[] size = (text.length + "\n").getBytes(UTF_8);
    byte[] sizes =
        fileOf(
            List.of(account.seal(named, Block.Kind.LINES, size, size.length), account.end(named)));
    return List.of(written(account, text), sizes);
  }

  /** One attempt at a map task. */
  List<Shuffled> map(List<byte[]> blocks, UnaryOperator<String> keyOfWord) throws IOException {
    TaskAccount account = new TaskAccount(key, settings, stages);
    Shuffle shuffle = new Shuffle(account, partitions);
    Groups groups = shuffle.newGroups();
    for (StringTokenizer words = new StringTokenizer(read(account, blocks));
        words.hasMoreTokens(); ) {
      groups.add(new Span().set(keyOfWord.apply(words.nextToken()).getBytes(UTF_8)), new Span());
    }
    List<Shuffled> records = new ArrayList<>();
    ShuffleWriter writer =
        new ShuffleWriter(shuffle, (word, values) -> records.add(new Shuffled(word, values)));
    while (groups.next()) {
      writer.write(groups.key, groups.value);
    }
    writer.close(groups, "Word", "Nothing");
    return records;
  }

  List<Shuffled> sortedFor(int partition, List<Shuffled> all) {
    return all.stream()
        .filter(one -> Shuffle.partitionOf(one.key, one.key.length, partitions) == partition)
        .sorted((one, other) -> Arrays.compareUnsigned(one.key, other.key))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns the file that the task writes. */
  byte[] reduce(int partition, List<Shuffled> records) throws IOException {
    TaskAccount account = new TaskAccount(key, settings, stages);
    ShuffleReader reader = new ShuffleReader(new Shuffle(account, partitions), partition);
    Map<String, Integer> counts = new TreeMap<>();
    for (Shuffled one : records) {
      boolean unused = reader.add(one.key, one.key.length, one.values, one.values.length);
      for (; reader.hasValue(); reader.nextValue()) {
        counts.merge(new String(reader.key.bytes, UTF_8), 1, Integer::sum);
      }
    }
    reader.close();
    StringBuilder text = new StringBuilder();
    counts.forEach((word, count) -> text.append(word + "\t" + count + "\n"));
    return written(account, text.toString().getBytes(UTF_8));
  }

  /** Runs a map task for each block, as an honest host may. Returns the files of the result. */
  List<byte[]> count(List<byte[]> blocks) throws IOException {
    List<Shuffled> all = new ArrayList<>();
    for (byte[] block : blocks) {
      all.addAll(map(List.of(block), word -> word));
    }
    List<byte[]> files = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      files.add(reduce(partition, sortedFor(partition, all)));
    }
    return files;
  }

  private static String read(TaskAccount account, List<byte[]> blocks) {
    StringBuilder text = new StringBuilder();
    for (byte[] sealed : blocks) {
      Block block = Block.parse(sealed);
      byte[] plain = account.open(sealed, block);
      text.append(block.kind == Block.Kind.LINES ? new String(plain, UTF_8) : "");
    }
    return text.toString();
  }

  private static byte[] written(TaskAccount account, byte[] text) {
    BlockSealer file = account.newFile(BlockSealer.UNNAMED);
    return fileOf(
        List.of(
            account.seal(file, Block.Kind.LINES, text, text.length), account.endWithLedger(file)));
  }
}
