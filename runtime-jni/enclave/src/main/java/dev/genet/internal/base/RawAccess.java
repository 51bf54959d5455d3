package dev.genet.internal.base;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * How generated code reaches private and final fields, and makes instances without constructors.
 * Nothing here checks a type or an offset. The build links this class to the JDK's internal ones,
 * for which the classes named {@code Jdk...} stand while it is compiled.
 */
public final class RawAccess {
  /** The flags of {@code java.lang.invoke.MethodHandleNatives.Constants}. */
  private static final int NESTMATE = 1;

  private static final int HIDDEN = 2;

  private RawAccess() {}

  /** Defines and initializes a class that may call the private constructors of {@code mate}. */
  public static Class<?> defineNestmate(Class<?> mate, String name, byte[] classFile) {
    int flags = NESTMATE | HIDDEN;
    return JdkSecrets.getJavaLangAccess()
        .defineClass(mate.getClassLoader(), mate, name, classFile, null, true, flags, null);
  }

  public static Object allocate(Class<?> type) throws InstantiationException {
    return JdkUnsafe.getUnsafe().allocateInstance(type);
  }

  public static boolean isInitialized(Class<?> type) {
    return !JdkUnsafe.getUnsafe().shouldBeInitialized(type);
  }

  /** That of the first field of this name, whatever its type is and even if it is static. */
  public static long offsetOf(Class<?> owner, String name) {
    return JdkUnsafe.getUnsafe().objectFieldOffset(owner, name);
  }

  public static long offsetOf(Field field) {
    return JdkUnsafe.getUnsafe().objectFieldOffset(field);
  }

  /** Orders the accesses before and after it, as final and volatile fields need. */
  public static void fence() {
    JdkUnsafe.getUnsafe().loadFence();
    JdkUnsafe.getUnsafe().storeFence();
  }

  public static boolean getBoolean(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getBoolean(holder, offset);
  }

  public static void putBoolean(Object holder, long offset, boolean value) {
    JdkUnsafe.getUnsafe().putBoolean(holder, offset, value);
  }

  public static byte getByte(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getByte(holder, offset);
  }

  public static void putByte(Object holder, long offset, byte value) {
    JdkUnsafe.getUnsafe().putByte(holder, offset, value);
  }

  public static char getChar(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getChar(holder, offset);
  }

  public static void putChar(Object holder, long offset, char value) {
    JdkUnsafe.getUnsafe().putChar(holder, offset, value);
  }

  public static short getShort(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getShort(holder, offset);
  }

  public static void putShort(Object holder, long offset, short value) {
    JdkUnsafe.getUnsafe().putShort(holder, offset, value);
  }

  public static int getInt(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getInt(holder, offset);
  }

  public static void putInt(Object holder, long offset, int value) {
    JdkUnsafe.getUnsafe().putInt(holder, offset, value);
  }

  public static float getFloat(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getFloat(holder, offset);
  }

  public static void putFloat(Object holder, long offset, float value) {
    JdkUnsafe.getUnsafe().putFloat(holder, offset, value);
  }

  public static long getLong(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getLong(holder, offset);
  }

  public static void putLong(Object holder, long offset, long value) {
    JdkUnsafe.getUnsafe().putLong(holder, offset, value);
  }

  public static double getDouble(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getDouble(holder, offset);
  }

  public static void putDouble(Object holder, long offset, double value) {
    JdkUnsafe.getUnsafe().putDouble(holder, offset, value);
  }

  public static @Nullable Object getReference(Object holder, long offset) {
    return JdkUnsafe.getUnsafe().getReference(holder, offset);
  }

  public static void putReference(Object holder, long offset, @Nullable Object value) {
    JdkUnsafe.getUnsafe().putReference(holder, offset, value);
  }
}
