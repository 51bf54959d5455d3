package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.io.InterruptedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's part of an exception. Its references are the constructor's arguments, the cause, the
 * next exception of an {@code SQLException}, and the suppressed ones.
 */
final class ThrowableCodec extends Codec {
  private static final String WITHHELD = "(withheld)";

  private final List<MethodHandle> getters = new ArrayList<>();
  private final Constructor<?> constructor;
  private final MethodHandle getCause;
  private final MethodHandle initCause;
  private final @Nullable Method getNext;

  ThrowableCodec(Class<?> type, ThrowableRecipe recipe) throws ReflectiveOperationException {
    super(type);
    for (String getter : recipe.getters) {
      getters.add(Jdk.method(type, getter));
    }
    constructor = Jdk.constructing(type, recipe.constructor);
    getCause = Jdk.method(type, "getCause");
    initCause = Jdk.method(type, "initCause", Throwable.class);
    getNext = Jdk.optionalMethod(Jdk.superclassOf(type), "getNextException");
  }

  @Override
  void write(Object value, NodeWriter out) throws ReflectiveOperationException {
    Throwable thrown = (Throwable) value;
    for (MethodHandle getter : getters) {
      Object argument = Jdk.call(getter, thrown);
      if (out.withholdsMessages() && argument instanceof String) {
        argument = WITHHELD;
      } else if (out.withholdsMessages() && argument != null && !(argument instanceof Throwable)) {
        throw withheld(thrown);
      }
      out.reference(argument);
    }
    out.reference(Jdk.call(getCause, thrown));
    out.reference(getNext == null ? null : getNext.invoke(thrown));
    for (Throwable suppressed : thrown.getSuppressed()) {
      out.reference(suppressed);
    }
    StackTraceElement[] trace = thrown.getStackTrace();
    out.data().putCount(trace.length);
    for (StackTraceElement frame : trace) {
      StackFrames.write(frame, out);
    }
    if (thrown instanceof InterruptedIOException) {
      out.data().putInt(((InterruptedIOException) thrown).bytesTransferred);
    }
  }

  static Refusal withheld(Object thrown) {
    return new Refusal(
        "a "
            + thrown.getClass().getName()
            + " has fields, and withholdMessages keeps them in [GEN612]");
  }

  @Override
  int needs(int references) {
    return Math.min(references, getters.size());
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    Throwable thrown =
        (Throwable) constructor.newInstance(in.from(0).subList(0, getters.size()).toArray());
    StackTraceElement[] trace = new StackTraceElement[in.data.getLength()];
    for (int i = 0; i < trace.length; i++) {
      trace[i] = StackFrames.read(in);
    }
    thrown.setStackTrace(trace);
    if (thrown instanceof InterruptedIOException) {
      ((InterruptedIOException) thrown).bytesTransferred = in.data.getInt();
    }
    return thrown;
  }

  /** Adds only what is missing, so it also serves to patch. */
  @Override
  void fill(Object target, Node in) throws ReflectiveOperationException {
    Throwable thrown = (Throwable) target;
    Object cause = in.get(getters.size());
    if (cause != null && Jdk.call(getCause, thrown) == null) {
      Jdk.call(initCause, thrown, cause);
    }
    Object next = in.get(getters.size() + 1);
    if (next != null && getNext != null && getNext.invoke(thrown) == null) {
      Class<?> sql = getNext.getDeclaringClass();
      sql.getMethod("setNextException", sql).invoke(thrown, next);
    }
    for (int i = getters.size() + 2 + thrown.getSuppressed().length; i < in.references(); i++) {
      thrown.addSuppressed(in.require(i, Throwable.class));
    }
  }

  @Override
  boolean isMutable() {
    return true;
  }
}
