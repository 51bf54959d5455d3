package dev.genet.internal.job;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * What was read and written, as sums of a fixed size; docs/formats.md explains the terms. The
 * ledgers of all tasks and of the result's reader add up to that of reading the input once.
 */
public final class Ledger {
  private final DataKey key;

  /** Each term here has an opposite, in the next block or partition, or where a file is read. */
  private final Sum balance = new Sum();

  /** A term for each of the owner's files. */
  private final Sum input = new Sum();

  private final Set<Step> steps = new TreeSet<>();
  private long files;
  private long blocks;
  private long uncountable;

  /** The latest among the data that was read. */
  private int generation = Block.OF_NO_INPUT;

  public Ledger(DataKey key) {
    this.key = key;
  }

  /** Reads what {@link #toBytes} gave. */
  static Ledger of(DataKey key, byte[] authentic) {
    Ledger ledger = new Ledger(key);
    try {
      ledger.addFrom(new DataInputStream(new ByteArrayInputStream(authentic)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ledger;
  }

  /** How many of the owner's files were read. */
  public long files() {
    return files;
  }

  /** How many blocks of those. */
  public long blocks() {
    return blocks;
  }

  /** How many lines or records were read that are encrypted one by one, and have no number. */
  public long uncountable() {
    return uncountable;
  }

  /** In the order in which data took them. */
  public Set<Step> steps() {
    return Collections.unmodifiableSet(steps);
  }

  public boolean hasBalanceOf(Ledger other) {
    return balance.isSameAs(other.balance);
  }

  public boolean hasInputOf(Ledger other) {
    return input.isSameAs(other.input) && uncountable == other.uncountable;
  }

  public void readUncountable() {
    uncountable++;
    generation = Math.max(generation, Block.OF_OWNER);
  }

  void read(Block block) {
    boolean isOwners = block.generation == Block.OF_OWNER;
    boolean isLast = block.kind == Block.Kind.END;
    link("block", block.file, block.index, isLast);
    blocks += isOwners ? 1 : 0;
    if (isLast) {
      (isOwners ? input : balance).add(key.derive("file", block.file, block.index), 1);
      files += isOwners ? 1 : 0;
    } else {
      generation = Math.max(generation, block.generation);
    }
  }

  void wrote(byte[] file, long lastIndex) {
    balance.add(key.derive("file", file, lastIndex), -1);
  }

  /** The links of a chain cancel out only if all are entered equally often. */
  void link(String kind, byte[] chain, long index, boolean isLast) {
    if (index > 0) {
      balance.add(key.derive(kind, chain, index), 1);
    }
    if (!isLast) {
      balance.add(key.derive(kind, chain, index + 1), -1);
    }
  }

  void took(Step step) {
    steps.add(step);
  }

  int generation() {
    return generation;
  }

  /** Leaves its own generation, which is that of the blocks that it read itself. */
  void add(Ledger other) {
    balance.add(other.balance);
    input.add(other.input);
    files += other.files;
    blocks += other.blocks;
    uncountable += other.uncountable;
    steps.addAll(other.steps);
  }

  void addFrom(DataInput in) throws IOException {
    balance.addFrom(in);
    input.addFrom(in);
    files += in.readLong();
    blocks += in.readLong();
    uncountable += in.readLong();
    generation = Math.max(generation, in.readInt());
    for (int left = in.readInt(); left > 0; left--) {
      steps.add(new Step(in.readInt(), in.readUTF(), in.readUTF()));
    }
  }

  byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      balance.writeTo(out);
      input.writeTo(out);
      out.writeLong(files);
      out.writeLong(blocks);
      out.writeLong(uncountable);
      out.writeInt(generation);
      out.writeInt(steps.size());
      for (Step step : steps) {
        out.writeInt(step.generation);
        out.writeUTF(step.job);
        out.writeUTF(step.stages);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
