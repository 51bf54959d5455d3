package com.example.pagerank.enclave;

import dev.genet.InputRejectedException;
import java.nio.ByteBuffer;

/**
 * Decrypted state. A cell fills one AES block: its kind, a vertex, an iteration and a value. A
 * changed block decrypts to noise, which the check of its kind and iteration refuses.
 */
public final class Cells {
  public static final int BYTES = 16;

  private static final int VERTEX = 4;
  private static final int ITERATION = 8;
  private static final int VALUE = 12;

  public enum Kind {
    /** The value of a vertex. */
    RANK,
    /** What a vertex gives to each of its out-edges. */
    SHARE
  }

  private final ByteBuffer bytes;

  Cells(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  static Cells blank(int count) {
    return new Cells(new byte[Math.multiplyExact(count, BYTES)]);
  }

  byte[] bytes() {
    return bytes.array();
  }

  int count() {
    return bytes.capacity() / BYTES;
  }

  void put(int cell, Kind kind, int vertex, int iteration, float value) {
    int start = cell * BYTES;
    bytes
        .putInt(start, kind.ordinal())
        .putInt(start + VERTEX, vertex)
        .putInt(start + ITERATION, iteration)
        .putFloat(start + VALUE, value);
  }

  public void require(int cell, Kind kind, int firstIteration, int lastIteration) {
    int iteration = bytes.getInt(cell * BYTES + ITERATION);
    if (bytes.getInt(cell * BYTES) != kind.ordinal()
        || iteration < firstIteration
        || iteration > lastIteration) {
      throw new InputRejectedException(
          "Cell %d was changed, or is from another run or iteration. Pass cells as they left the enclave."
              .formatted(cell));
    }
  }

  public int vertex(int cell) {
    return bytes.getInt(cell * BYTES + VERTEX);
  }

  public float value(int cell) {
    return bytes.getFloat(cell * BYTES + VALUE);
  }
}
