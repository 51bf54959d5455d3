package dev.genet.internal.enclave;

import dev.genet.internal.wire.ShreddedKeys;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Names the rule for what native code looks for in vain. */
final class JniMisses {
  private JniMisses() {}

  /** From then on, each lookup that fails calls {@link #check}. */
  static native void listen();

  /**
   * Throws if the build removed what was sought. Native code often goes on without looking, and
   * crashes, so the host gets the rule beforehand.
   *
   * @param type null after the lookup of a class, which the class loader has checked
   */
  @SuppressWarnings("UnusedMethod") // jni_lookups.c calls it.
  private static void check(@Nullable Class<?> type, String name, String descriptor) {
    try {
      if (type != null) {
        checkMember(type, name, descriptor);
      }
    } finally {
      if (Misses.any()) {
        leaveLastWords(
            (Misses.explainAll() + " Native code made that lookup.\0")
                .getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static void checkMember(Class<?> type, String name, String descriptor) {
    int end = descriptor.indexOf(')');
    if (end < 0) {
      Reflection.checkField(type, name);
    } else if (name.equals("<init>")) {
      Shredded.check(
          ShreddedKeys.ofMethod(type.getName(), name, descriptor.substring(0, end + 1)),
          type.getName());
    } else {
      for (Class<?> owner : Reflection.withSupertypes(type)) {
        Shredded.check(
            ShreddedKeys.ofMethod(owner.getName(), name, descriptor.substring(0, end + 1)),
            owner.getName() + '#' + name);
      }
    }
  }

  private static native void leaveLastWords(byte[] words);
}
