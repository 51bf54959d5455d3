package dev.genet.internal.wire;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Hashtable;
import java.util.Vector;

/** On the host: how a class protects its instances from threads, as far as it declares that. */
public enum ThreadSafety {
  NONE,

  /** The JDK's methods take its monitor, also those that a codec calls. */
  SYNCHRONIZED_BY_JDK,

  /** The application's methods take its monitor. */
  SYNCHRONIZED,

  /** Atomic, concurrent, or with a volatile field. */
  LOCK_FREE;

  private static final ThreadSafety[] ALL = values();

  /** Holds a JDK type, so that the JDK's classes do not pin this class loader. */
  private static final ClassValue<Integer> KNOWN =
      new ClassValue<Integer>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          Class<?> parent = type;
          while (!isOfJdk(parent)) {
            parent = parent.getSuperclass();
          }
          ThreadSafety inherited = ofJdk(parent);
          return (inherited != NONE ? inherited : declaredBy(type)).ordinal();
        }
      };

  public static ThreadSafety of(Class<?> type) {
    return ALL[KNOWN.get(type)];
  }

  public boolean usesMonitor() {
    return this == SYNCHRONIZED || this == SYNCHRONIZED_BY_JDK;
  }

  private static ThreadSafety ofJdk(Class<?> type) {
    String name = type.getName();
    if (Vector.class.isAssignableFrom(type)
        || Hashtable.class.isAssignableFrom(type)
        || type == StringBuffer.class
        || name.startsWith("java.util.Collections$Synchronized")) {
      return SYNCHRONIZED_BY_JDK;
    }
    boolean concurrent =
        name.startsWith("java.util.concurrent.")
            && !Enum.class.isAssignableFrom(type)
            && !Throwable.class.isAssignableFrom(type);
    return concurrent || name.equals("java.util.Collections$SetFromMap") ? LOCK_FREE : NONE;
  }

  private static ThreadSafety declaredBy(Class<?> type) {
    ThreadSafety found = NONE;
    for (Class<?> owner = type; !isOfJdk(owner); owner = owner.getSuperclass()) {
      try {
        for (Field field : owner.getDeclaredFields()) {
          found = isOfInstance(field.getModifiers(), Modifier.VOLATILE) ? LOCK_FREE : found;
        }
        for (Method method : owner.getDeclaredMethods()) {
          if (isOfInstance(method.getModifiers(), Modifier.SYNCHRONIZED)) {
            return SYNCHRONIZED;
          }
        }
      } catch (LinkageError namesAnAbsentClass) {
        // The build has seen whether the callee locks it.
      }
    }
    return found;
  }

  private static boolean isOfJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  private static boolean isOfInstance(int modifiers, int wanted) {
    return (modifiers & (wanted | Modifier.STATIC)) == wanted;
  }
}
