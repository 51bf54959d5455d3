package dev.genet.internal.audit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the numbers and texts of the enclave's tables. */
final class TableReader {
  private final ByteBuffer bytes;

  /** Version 2 added constants, and version 3 stubs with their answers. */
  final int version;

  /** Each table starts with its version. */
  TableReader(byte[] table) throws IOException {
    bytes = ByteBuffer.wrap(table).order(ByteOrder.LITTLE_ENDIAN);
    version = count();
    if (version < 1 || version > 3) {
      throw new IOException("a later Genet wrote its tables");
    }
  }

  int count() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  int int32() {
    return bytes.getInt();
  }

  /** Empty for null. */
  String text() {
    int width = count();
    byte[] chars = new byte[width == 0 ? 0 : Math.min(bytes.remaining(), width * count())];
    bytes.get(chars);
    return new String(chars, width == 2 ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1);
  }

  <T> List<T> list(Supplier<T> element) {
    return Stream.generate(element).limit(count()).toList();
  }
}
