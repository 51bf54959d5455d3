package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.cache.Format;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A large set of 64-bit numbers, which loads as one block. */
public final class SortedHashes {
  private final long[] ascending;

  private SortedHashes(long[] ascending) {
    this.ascending = ascending;
  }

  public static SortedHashes of(LongStream hashes) {
    long[] all = hashes.toArray();
    Arrays.sort(all);
    int count = 0;
    for (long hash : all) {
      if (count == 0 || all[count - 1] != hash) {
        all[count++] = hash;
      }
    }
    return new SortedHashes(Arrays.copyOf(all, count));
  }

  public static SortedHashes readFrom(DataInputStream in) throws IOException {
    byte[] bytes = Format.readBytes(in);
    long[] all = new long[bytes.length / Long.BYTES];
    ByteBuffer.wrap(bytes).asLongBuffer().get(all);
    return new SortedHashes(all);
  }

  public void writeTo(DataOutputStream out) throws IOException {
    Format.writeBytes(toBytes(), out);
  }

  /** Ascending, and each big-endian. */
  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(ascending.length * Long.BYTES);
    bytes.asLongBuffer().put(ascending);
    return bytes.array();
  }

  public boolean has(long hash) {
    return Arrays.binarySearch(ascending, hash) >= 0;
  }

  /** Those of both, less the few that are excepted. One pass, since each build does this. */
  public SortedHashes union(SortedHashes other, SortedHashes except) {
    long[] more = other.ascending;
    long[] all = new long[ascending.length + more.length];
    int count = 0;
    for (int i = 0, j = 0; i < ascending.length || j < more.length; ) {
      boolean own = j == more.length || (i < ascending.length && ascending[i] < more[j]);
      long hash = own ? ascending[i++] : more[j++];
      if ((count == 0 || all[count - 1] != hash) && !except.has(hash)) {
        all[count++] = hash;
      }
    }
    return new SortedHashes(Arrays.copyOf(all, count));
  }
}
