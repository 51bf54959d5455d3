package dev.genet.internal.job;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A sum of pseudorandom terms, in two lanes of 64 bits. While the terms and the sums are secret,
 * two sums are equal only if they have the same terms, each as often.
 */
final class Sum {
  private long high;
  private long low;

  /** Takes the first 16 bytes as a term. */
  void add(byte[] term, int times) {
    high += times * longAt(term, 0);
    low += times * longAt(term, Long.BYTES);
  }

  void add(Sum other) {
    high += other.high;
    low += other.low;
  }

  boolean isSameAs(Sum other) {
    return high == other.high && low == other.low;
  }

  void addFrom(DataInput in) throws IOException {
    high += in.readLong();
    low += in.readLong();
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(high);
    out.writeLong(low);
  }

  private static long longAt(byte[] bytes, int start) {
    long value = 0;
    for (int i = start; i < start + Long.BYTES; i++) {
      value = value << Byte.SIZE | (bytes[i] & 0xff);
    }
    return value;
  }
}
