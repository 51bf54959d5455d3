package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import dev.genet.internal.tracker.jdk.Stable;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The steps for calls that the JVM makes: those of reflection and of method handles. No call site
 * shows their targets, so a static native one counts as having no model.
 */
public final class Natives {
  private static final int STATIC_NATIVE = Modifier.STATIC | Modifier.NATIVE;

  @Stable private static long memberFlags;

  private Natives() {}

  public static int nativeReaches(Object member, @Nullable Object argument, int label) {
    return isNative(member) ? Steps.reaches(argument, label) : label;
  }

  public static int nativeStains(Object member, @Nullable Object argument, int label) {
    return label != 0 && isNative(member) ? Steps.stains(argument, label) : label;
  }

  public static int ifNative(Object member, int ofResult, int label) {
    return label != 0 && isNative(member) ? label | ofResult : ofResult;
  }

  /** Passes the labels of a reflective call. It must be the last step before the call. */
  public static int reflects(
      Executable target,
      @Nullable Object @Nullable [] arguments,
      int ofTarget,
      int ofReceiver,
      int ofArguments,
      int label) {
    if (!Tracker.started) {
      return label;
    }
    Class<?>[] types = target.getParameterTypes();
    int first = Modifier.isStatic(target.getModifiers()) ? 0 : 1;
    long labels = (first == 0 ? 0L : ofReceiver) << Calls.shiftOf(0);
    for (int i = 0; arguments != null && i < arguments.length && i < types.length; i++) {
      int own = Ranges.read(arguments, i, 1, ofArguments);
      labels |=
          (long) (types[i].isPrimitive() ? Steps.state(arguments[i], own) : own)
              << Calls.shiftOf(first + i);
    }
    Calls.pass(Settings.implicit ? labels | ofTarget : labels, Calls.thread());
    return label;
  }

  /** The labels of the memory of a direct buffer or a segment. */
  static int labelOfDirect(Object object) {
    return DirectBuffers.isOne(object)
        ? OffHeap.read(DirectBuffers.addressOf(object), DirectBuffers.bytesOf(object))
        : Segments.labelOf(object);
  }

  /** Takes a {@code Method} or a {@code MemberName}. */
  private static boolean isNative(Object member) {
    if (!Tracker.started) {
      return false;
    } else if (member instanceof Executable method) {
      return (method.getModifiers() & STATIC_NATIVE) == STATIC_NATIVE;
    } else if (memberFlags == 0) {
      memberFlags = JdkUnsafe.getUnsafe().objectFieldOffset(member.getClass(), "flags");
    }
    return (JdkUnsafe.getUnsafe().getInt(member, memberFlags) & STATIC_NATIVE) == STATIC_NATIVE;
  }
}
