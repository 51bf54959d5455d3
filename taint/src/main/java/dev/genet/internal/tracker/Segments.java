package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import org.jspecify.annotations.Nullable;

/** The memory of the foreign memory API's segments. Genet is compiled for a JDK without them. */
final class Segments {
  /** A longer segment is a pointer of unknown size, whose labels no table could hold. */
  private static final long LONGEST = 1L << 36;

  private Segments() {}

  /** Of memory outside the heap. That of any other segment is an array, which a walk finds. */
  static int labelOf(Object object) {
    Class<?> type = kindOf(object, ".NativeMemorySegmentImpl");
    if (type == null) {
      return 0;
    }
    long bytes = longIn(object, type.getSuperclass(), "length");
    return bytes > LONGEST
        ? Tracker.everySource()
        : OffHeap.read(longIn(object, type, "min"), bytes);
  }

  static void raise(@Nullable Object object, int label) {
    if (object == null || label == 0) {
      return;
    }
    Class<?> onHeap = kindOf(object, ".HeapMemorySegmentImpl");
    Class<?> outside = kindOf(object, ".NativeMemorySegmentImpl");
    if (onHeap != null) {
      JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
      Ranges.raiseAll(unsafe.getReference(object, unsafe.objectFieldOffset(onHeap, "base")), label);
    } else if (outside != null) {
      long bytes = longIn(object, outside.getSuperclass(), "length");
      if (bytes > LONGEST) {
        // What is read through this pointer then has the label.
        Marker.labelOwnParts(object, label);
      } else {
        OffHeap.write(longIn(object, outside, "min"), bytes, -1, label);
      }
    }
  }

  /** A whole name would keep that class in every enclave. */
  private static @Nullable Class<?> kindOf(Object object, String end) {
    Class<?> type = object.getClass();
    if (!type.getName().startsWith("jdk.internal.foreign.")) {
      return null;
    }
    while (type != null && !type.getName().endsWith(end)) {
      type = type.getSuperclass();
    }
    return type;
  }

  private static long longIn(Object segment, Class<?> owner, String field) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    return unsafe.getLong(segment, unsafe.objectFieldOffset(owner, field));
  }
}
