package dev.genet.internal.tracker.jdk;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.misc.Unsafe}. */
public final class JdkUnsafe {
  private JdkUnsafe() {}

  public static native JdkUnsafe getUnsafe();

  public native byte getByte(@Nullable Object base, long offset);

  public native void putByte(@Nullable Object base, long offset, byte value);

  public native int getInt(Object base, long offset);

  public native long getLong(Object base, long offset);

  public native void putLong(Object base, long offset, long value);

  public native boolean compareAndSetLong(Object base, long offset, long expected, long value);

  public native @Nullable Object getReference(Object base, long offset);

  public native void putReference(Object base, long offset, @Nullable Object value);

  public native long objectFieldOffset(Field field);

  public native long objectFieldOffset(Class<?> owner, String name);

  public native int arrayIndexScale(Class<?> type);

  public native Object allocateInstance(Class<?> type) throws InstantiationException;
}
