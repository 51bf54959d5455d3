package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.io.InterruptedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's part of an exception. Its references are the constructor's arguments, the cause, the
 * next exception of an {@code SQLException}, and the suppressed ones.
 */
final class ThrowableCodec extends Codec {
  private static final String WITHHELD = "(withheld)";

  private final ThrowableRecipe recipe;
  private final List<String> getters;
  private final @Nullable Method getNext;

  /** Found when the first instance arrives, since most exceptions only ever leave an enclave. */
  private volatile @Nullable Constructor<?> constructor;

  /** It makes instances of {@code type}, and takes those of subclasses apart as well. */
  ThrowableCodec(Class<?> type, ThrowableRecipe recipe) throws NoSuchMethodException {
    super(type);
    this.recipe = recipe;
    getters = recipe.getters;
    boolean ofSql = recipe.owner.getName().startsWith("java.sql.");
    getNext = ofSql ? recipe.owner.getMethod("getNextException") : null;
  }

  @Override
  void write(Object value, NodeWriter out) throws ReflectiveOperationException {
    Throwable thrown = (Throwable) value;
    for (String getter : getters) {
      Object argument = get(thrown, getter);
      if (out.withholdsMessages() && argument instanceof String) {
        argument = WITHHELD;
      } else if (out.withholdsMessages() && argument != null && !(argument instanceof Throwable)) {
        throw withheld(thrown);
      }
      out.reference(argument);
    }
    out.reference(get(thrown, "getCause"));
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
    Throwable thrown = type == Throwable.class ? new Throwable((String) in.get(0)) : construct(in);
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
    if (cause != null && get(thrown, "getCause") == null) {
      initCause(thrown, (Throwable) cause);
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

  private Throwable construct(Node in) throws ReflectiveOperationException {
    Constructor<?> found = constructor;
    if (found == null) {
      StackRoom.require();
      found = Jdk.constructing(type, recipe.constructor());
      constructor = found;
    }
    return (Throwable) found.newInstance(in.from(0).subList(0, getters.size()).toArray());
  }

  private @Nullable Object get(Throwable thrown, String getter)
      throws ReflectiveOperationException {
    if (Inherited.isOverridden(thrown, getter)) {
      return Inherited.call(thrown, getter);
    } else if (getter.equals("getMessage")) {
      return thrown.getMessage();
    }
    return getter.equals("getCause")
        ? thrown.getCause()
        : recipe.owner.getMethod(getter).invoke(thrown);
  }

  private static void initCause(Throwable thrown, Throwable cause) {
    if (Inherited.isOverridden(thrown, "initCause")) {
      Inherited.call(thrown, "initCause", cause);
    } else {
      thrown.initCause(cause);
    }
  }
}
