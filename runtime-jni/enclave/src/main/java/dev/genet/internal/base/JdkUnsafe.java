package dev.genet.internal.base;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.misc.Unsafe}. */
final class JdkUnsafe {
  private JdkUnsafe() {}

  static native JdkUnsafe getUnsafe();

  native long objectFieldOffset(Class<?> owner, String name);

  native long objectFieldOffset(Field field);

  native Object allocateInstance(Class<?> type) throws InstantiationException;

  native boolean shouldBeInitialized(Class<?> type);

  native void loadFence();

  native void storeFence();

  native boolean getBoolean(Object holder, long offset);

  native void putBoolean(Object holder, long offset, boolean value);

  native byte getByte(Object holder, long offset);

  native void putByte(Object holder, long offset, byte value);

  native char getChar(Object holder, long offset);

  native void putChar(Object holder, long offset, char value);

  native short getShort(Object holder, long offset);

  native void putShort(Object holder, long offset, short value);

  native int getInt(Object holder, long offset);

  native void putInt(Object holder, long offset, int value);

  native float getFloat(Object holder, long offset);

  native void putFloat(Object holder, long offset, float value);

  native long getLong(Object holder, long offset);

  native void putLong(Object holder, long offset, long value);

  native double getDouble(Object holder, long offset);

  native void putDouble(Object holder, long offset, double value);

  native @Nullable Object getReference(Object holder, long offset);

  native void putReference(Object holder, long offset, @Nullable Object value);
}
