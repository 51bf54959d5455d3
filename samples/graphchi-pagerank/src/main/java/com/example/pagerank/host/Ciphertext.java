package com.example.pagerank.host;

import com.example.pagerank.enclave.Cells;
import edu.cmu.graphchi.datablocks.BytesToValueConverter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** An encrypted cell: what GraphChi stores for a vertex or an edge in place of a float. */
public record Ciphertext(long head, long tail) {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static Ciphertext at(byte[] cells, int cell) {
    int start = cell * Cells.BYTES;
    return new Ciphertext(
        (long) LONGS.get(cells, start), (long) LONGS.get(cells, start + Long.BYTES));
  }

  public void copyTo(byte[] cells, int cell) {
    int start = cell * Cells.BYTES;
    LONGS.set(cells, start, head);
    LONGS.set(cells, start + Long.BYTES, tail);
  }

  static final class Converter implements BytesToValueConverter<Ciphertext> {
    @Override
    public int sizeOf() {
      return Cells.BYTES;
    }

    @Override
    public Ciphertext getValue(byte[] bytes) {
      return at(bytes, 0);
    }

    @Override
    public void setValue(byte[] bytes, Ciphertext value) {
      value.copyTo(bytes, 0);
    }
  }
}
