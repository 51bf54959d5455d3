package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.ShortBuffer;

/** The memory of buffers that lie outside the heap. */
final class DirectBuffers {
  private DirectBuffers() {}

  static boolean isOne(Object object) {
    return object instanceof Buffer buffer && buffer.isDirect();
  }

  static long addressOf(Object buffer) {
    return JdkUnsafe.getUnsafe().getLong(buffer, offsetOf(Buffer.class, "address"));
  }

  static int bytesOf(Object buffer) {
    int capacity = JdkUnsafe.getUnsafe().getInt(buffer, offsetOf(Buffer.class, "capacity"));
    if (buffer instanceof ByteBuffer) {
      return capacity;
    } else if (buffer instanceof CharBuffer || buffer instanceof ShortBuffer) {
      return 2 * capacity;
    }
    return (buffer instanceof LongBuffer || buffer instanceof DoubleBuffer ? 8 : 4) * capacity;
  }

  /**
   * For a field-by-field copy, which would point into memory that is secret and that is freed with
   * the original. Its new memory is clean.
   */
  static void moveToOwnMemory(Object copy) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    int bytes = bytesOf(copy);
    ByteBuffer owner = ByteBuffer.allocateDirect(bytes);
    long from = addressOf(copy);
    long to = addressOf(owner);
    for (int i = 0; i < bytes; i++) {
      unsafe.putByte(null, to + i, unsafe.getByte(null, from + i));
    }
    OffHeap.write(to, bytes, 0, 0);
    // The fields that kept the original's memory, cleaner or mapping now keep the new memory.
    Shape shape = Shape.of(copy);
    for (int field = 0; field < shape.offsets.length; field++) {
      if (shape.sizes[field] == 0) {
        unsafe.putReference(copy, shape.offsets[field], null);
      }
    }
    Class<?> type = copy.getClass();
    while (type.getSuperclass().getSuperclass() != Buffer.class
        && type.getSuperclass() != MappedByteBuffer.class) {
      type = type.getSuperclass();
    }
    unsafe.putReference(
        copy, offsetOf(type, type.getName().contains("BufferAs") ? "bb" : "att"), owner);
    unsafe.putLong(copy, offsetOf(Buffer.class, "address"), to);
  }

  private static long offsetOf(Class<?> owner, String field) {
    return JdkUnsafe.getUnsafe().objectFieldOffset(owner, field);
  }
}
