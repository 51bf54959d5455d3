package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import dev.genet.internal.tracker.jdk.Stable;
import java.io.FileDescriptor;
import java.io.RandomAccessFile;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The steps for files. What an encrypted mount yields is secret, a temporary file has the label of
 * all that was written to it, and any other file is a way out.
 */
public final class FileLabels {
  /** As in descriptor.c. */
  private static final int SEEN_BY_HOST = -1;

  private static final int ALWAYS_SECRET = -2;

  /** Takes a descriptor and a label to add, and gives the file's label or one of the above. */
  private static @Nullable IntBinaryOperator launcher;

  @Stable private static long numberOffset;

  private FileLabels() {}

  static void prepare(IntBinaryOperator labels) {
    numberOffset = JdkUnsafe.getUnsafe().objectFieldOffset(FileDescriptor.class, "fd");
    // The first call links a native method, and that runs woven code.
    int unused = labels.applyAsInt(-1, 0);
    launcher = labels;
  }

  public static int toFile(FileDescriptor file, int label) {
    return label == 0 ? 0 : toNumber(numberOf(file), label);
  }

  /** For callers that cannot read its descriptor's field. */
  public static int toRandomAccessFile(@Nullable RandomAccessFile file, int label) {
    if (file == null || label == 0) {
      return 0;
    }
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    Object descriptor =
        unsafe.getReference(file, unsafe.objectFieldOffset(RandomAccessFile.class, "fd"));
    return descriptor == null ? 0 : toFile((FileDescriptor) descriptor, label);
  }

  public static int toNumber(int descriptor, int label) {
    return label != 0 && labelOf(descriptor, label) == SEEN_BY_HOST
        ? Sinks.leaves("What is written to a file", label)
        : 0;
  }

  public static int fromFile(FileDescriptor file, int label) {
    return fromNumber(numberOf(file), label);
  }

  public static int fromNumber(int descriptor, int label) {
    int own = labelOf(descriptor, 0);
    return own == SEEN_BY_HOST
        ? label
        : label | (own == ALWAYS_SECRET ? Settings.shieldLabel : own);
  }

  /** Labels a new mapping. Only one of an encrypted file may be given secrets. */
  public static int mapped(
      FileDescriptor file, long address, long bytes, int protection, int label) {
    OffHeap.write(address, bytes, 0, fromFile(file, 0));
    if (labelOf(numberOf(file), 0) != ALWAYS_SECRET) {
      Mappings.watch(address, bytes, protection);
    }
    return label;
  }

  private static int numberOf(FileDescriptor file) {
    return Tracker.started ? JdkUnsafe.getUnsafe().getInt(file, numberOffset) : -1;
  }

  private static int labelOf(int descriptor, int added) {
    return launcher == null ? SEEN_BY_HOST : launcher.applyAsInt(descriptor, added);
  }
}
