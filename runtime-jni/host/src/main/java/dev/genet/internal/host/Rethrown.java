package dev.genet.internal.host;

import dev.genet.internal.codec.Jdk;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/**
 * Recognizes an exception of the host's own that has passed through the enclave, and is as it was.
 */
final class Rethrown {
  private Rethrown() {}

  /** {@code enteredAs} is the class that the enclave got, which may be a superclass of its own. */
  static boolean isCopyOf(Throwable own, Class<?> enteredAs, Throwable copy) {
    return enteredAs == copy.getClass()
        && (enteredAs != own.getClass()
            || (hasOnlyFixedFields(enteredAs)
                && Objects.equals(own.getMessage(), copy.getMessage())))
        && (own.getCause() == null) == (copy.getCause() == null)
        && own.getSuppressed().length == copy.getSuppressed().length
        && own.getStackTrace().length > 0
        && placeOf(own).equals(placeOf(copy));
  }

  private static String placeOf(Throwable thrown) {
    StackTraceElement[] trace = thrown.getStackTrace();
    return trace.length == 0
        ? ""
        : trace[0].getClassName() + '#' + trace[0].getMethodName() + ':' + trace[0].getLineNumber();
  }

  private static boolean hasOnlyFixedFields(Class<?> type) {
    for (Class<?> owner = type; !Jdk.owns(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        Class<?> held = field.getType();
        boolean fixed =
            Modifier.isFinal(field.getModifiers())
                && (held.isPrimitive() || held.isEnum() || held == String.class);
        if (!fixed && !Modifier.isStatic(field.getModifiers())) {
          return false;
        }
      }
    }
    return true;
  }
}
