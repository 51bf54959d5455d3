package dev.genet.internal.partitioner.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortedHashesTest {
  private static SortedHashes of(long... hashes) {
    return SortedHashes.of(LongStream.of(hashes));
  }

  @Test
  void unionHasEachOnceInOrderAndLacksTheExcepted() {
    ByteBuffer expected = ByteBuffer.allocate(4 * Long.BYTES);
    expected.asLongBuffer().put(new long[] {-5, 1, 3, 9});
    assertThat(of(3, 1, 3, 7).union(of(9, 3, -5, 8), of(7, 8, 2)).toBytes())
        .isEqualTo(expected.array());
    assertThat(of().union(of(9, 3, 1, -5), of()).toBytes()).isEqualTo(expected.array());
    assertThat(of(9, 3, 1, -5).union(of(), of()).toBytes()).isEqualTo(expected.array());
  }
}
