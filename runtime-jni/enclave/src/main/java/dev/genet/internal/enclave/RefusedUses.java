package dev.genet.internal.enclave;

import dev.genet.internal.base.Watch;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Fails the call that used a default which differs from the host's, even if its code swallows the
 * error. The use ends before it has a result, so unlike after a miss the enclave goes on serving.
 */
final class RefusedUses {
  private static final String JDK = "java. javax.crypto. javax.xml. jdk. sun. com.sun.";

  /** These use defaults for the JDK's own logs, messages and lookups. */
  private static final String INTERNAL =
      "java.util.logging. sun.util.logging. jdk.internal.logger. java.lang.ClassLoader."
          + " jdk.internal.loader. jdk.internal.util. java.security. javax.crypto. sun.security."
          + " com.sun.crypto. jdk.xml. com.sun.org.apache.xerces.internal.impl.";

  /** By the thread whose call must fail. Under null is one for the next call of any thread. */
  private static final Map<@Nullable Thread, Error> PENDING = new WeakHashMap<>();

  /** By the JVM's words for a class whose static initializer has failed for good. */
  private static final Map<String, String> OF_INITIALIZERS = new ConcurrentHashMap<>();

  private static volatile boolean anyPending;

  private RefusedUses() {}

  /**
   * Whether the JDK uses the default for itself, or beneath a method with one of these prefixes.
   * Only the frames above the application's last one count.
   */
  static boolean isSpared(String prefixes) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String place = frame.getClassName() + '.' + frame.getMethodName();
      if (place.startsWith("dev.genet.internal.base.")
          || frame.getClassName().equals(Defaults.class.getName())
          || frame.getClassName().equals(RefusedUses.class.getName())) {
        continue;
      }
      if (!startsWithAny(place, JDK)) {
        return false;
      } else if (place.endsWith("<clinit>")
          || startsWithAny(place, INTERNAL)
          || startsWithAny(place, prefixes)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the error to throw. */
  static synchronized Error refuse(String explanation) {
    Error trap = new Watch.Trap(explanation);
    anyPending = true;
    if (Thread.currentThread() instanceof LaneThread) {
      PENDING.putIfAbsent(Thread.currentThread(), trap);
    } else {
      // Nothing tells which call a thread of the application works for.
      boolean anyCall = false;
      for (LaneThread thread : StrandedCalls.laneThreads()) {
        if (thread.isInCall()) {
          PENDING.putIfAbsent(thread, trap);
          anyCall = true;
        }
      }
      if (!anyCall) {
        PENDING.putIfAbsent(null, trap);
      }
    }
    for (StackTraceElement frame : trap.getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        OF_INITIALIZERS.put("Could not initialize class " + frame.getClassName(), explanation);
      }
    }
    return trap;
  }

  /** Takes the message of a {@link NoClassDefFoundError}, which would hide the remedy. */
  static void refuseAgain(String message) {
    String explanation = OF_INITIALIZERS.get(message);
    if (explanation != null) {
      throw refuse(explanation);
    }
  }

  /** Throws if this thread may send nothing to the host. */
  static void requireNone() {
    if (anyPending) {
      Error pending = find(false);
      if (pending != null) {
        throw new Watch.Trap(String.valueOf(pending.getMessage()));
      }
    }
  }

  /** What this thread's call must fail with, which is then forgotten. */
  static @Nullable Error take() {
    return anyPending ? find(true) : null;
  }

  private static synchronized @Nullable Error find(boolean forget) {
    Thread caller = Thread.currentThread();
    if (!(caller instanceof LaneThread)) {
      return PENDING.isEmpty() ? null : PENDING.values().iterator().next();
    }
    Error unclaimed = PENDING.remove(null);
    if (unclaimed != null) {
      PENDING.putIfAbsent(caller, unclaimed);
    }
    Error pending = forget ? PENDING.remove(caller) : PENDING.get(caller);
    anyPending = !PENDING.isEmpty();
    return pending;
  }

  /** The prefixes are parted by spaces. */
  private static boolean startsWithAny(String text, String prefixes) {
    for (int start = 0; start < prefixes.length(); ) {
      int space = prefixes.indexOf(' ', start);
      int end = space < 0 ? prefixes.length() : space;
      if (text.regionMatches(0, prefixes, start, end - start)) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }
}
