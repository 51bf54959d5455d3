package dev.genet.internal.job;

import dev.genet.InputRejectedException;

/** The ledger of one task, and its place in the chain of jobs. */
public final class TaskAccount {
  public final DataKey key;
  final Ledger ledger;
  final String job;
  final String stages;
  private final BlockOpener opener;

  /** All of the input that the settings name counts as of its latest generation. */
  private final int firstGeneration;

  private int generation = Block.OF_NO_INPUT;

  /** {@code stages} names the job's classes, in words for the owner. */
  public TaskAccount(DataKey key, SealedSettings settings, String stages) {
    this.key = key;
    this.stages = stages;
    job = settings.job;
    ledger = new Ledger(key);
    opener = new BlockOpener(key, ledger);
    firstGeneration = settings.input == null ? Block.OF_OWNER : settings.input.generation();
  }

  /** Throws {@link InputRejectedException} unless the owner's key sealed exactly this block. */
  public byte[] open(byte[] untrusted, Block block) {
    byte[] plain = opener.open(untrusted, block);
    if (block.kind != Block.Kind.END) {
      readDataOf(block.generation);
    }
    return plain;
  }

  public void readUncountable() {
    ledger.readUncountable();
    if (ledger.uncountable() == 1) {
      readDataOf(Block.OF_OWNER);
    }
  }

  public BlockSealer newFile(String outputName) {
    return new BlockSealer(key, new Step(generation, job, stages).writer(key), outputName);
  }

  public byte[] seal(BlockSealer file, Block.Kind kind, byte[] plain, int length) {
    return file.seal(kind, generation, plain, length);
  }

  /** The last block of a named output. */
  public byte[] end(BlockSealer file) {
    file.enterInto(ledger);
    return seal(file, Block.Kind.END, new byte[0], 0);
  }

  /** The last block of the task's own output, after which nothing more counts. */
  public byte[] endWithLedger(BlockSealer file) {
    file.enterInto(ledger);
    byte[] closed = close();
    return seal(file, Block.Kind.END, closed, closed.length);
  }

  /** A task without input may write too, so it names its job all the same. */
  byte[] close() {
    ledger.took(new Step(generation, job, stages));
    return ledger.toBytes();
  }

  void readDataOf(int theirs) {
    if (theirs != Block.OF_NO_INPUT) {
      int made = Math.max(theirs, firstGeneration) + 1;
      ledger.took(new Step(made, job, stages));
      generation = Math.max(generation, made);
    }
  }
}
