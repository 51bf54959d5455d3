package dev.genet.internal.enclave;

import dev.genet.internal.base.WatchedThread;
import dev.genet.internal.codec.Jdk;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** Finds what the application would miss if the current thread were replaced by a fresh one. */
final class ThreadState {
  private ThreadState() {}

  /** {@code own} is the runtime's. No monitor outlasts a call, so those do not count. */
  static boolean exists(WatchedThread current, ThreadLocal<?> own) {
    return current.holdsLocks() || hasLocals(current, false, own) || hasLocals(current, true, own);
  }

  private static boolean hasLocals(Thread current, boolean inheritable, ThreadLocal<?> own) {
    @Nullable Object[] entries = threadLocals(current, inheritable);
    for (int i = 0; entries != null && i < entries.length; i++) {
      Object local = entries[i] == null ? null : ((Reference<?>) entries[i]).get();
      if (local != null && local != own && isApplications((ThreadLocal<?>) local)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isApplications(ThreadLocal<?> local) {
    Class<?> type = local.getClass();
    if (type == ThreadLocal.class || type == InheritableThreadLocal.class) {
      return local.get() != null;
    }
    // The JDK keeps buffers in subclasses of its own. That of withInitial is anybody's.
    return !Jdk.owns(type) || type.getName().startsWith("java.lang.ThreadLocal$");
  }

  /** The table of one of the thread's two maps, whose entries refer to their keys, or null. */
  private static native @Nullable Object @Nullable [] threadLocals(
      Thread thread, boolean inheritable);
}
