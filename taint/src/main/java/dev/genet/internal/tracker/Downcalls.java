package dev.genet.internal.tracker;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Treats a foreign function as a native method without a model: it may read all its arguments and
 * their memory, and write that to its result and anywhere in that memory.
 */
public final class Downcalls {
  /** The function's address and an allocator come before its own arguments. */
  private static final int FIRST_ARGUMENT = 2;

  private Downcalls() {}

  public static MethodHandle guardedDowncall(MethodHandle function, int label)
      throws ReflectiveOperationException {
    MethodType type = function.type();
    MethodType ofCall = MethodType.methodType(Object.class, MethodHandle.class, Object[].class);
    MethodHandle guarded =
        MethodHandles.lookup()
            .findStatic(Downcalls.class, "call", ofCall)
            .bindTo(function)
            .asCollector(Object[].class, type.parameterCount())
            .asType(type);
    Calls.take();
    return guarded;
  }

  static @Nullable Object call(MethodHandle function, @Nullable Object[] arguments)
      throws Throwable {
    int label = Calls.take() | ArrayLabels.readAll(arguments);
    for (int i = FIRST_ARGUMENT; i < arguments.length; i++) {
      label = Steps.reaches(arguments[i], label);
    }
    // First, since the function may call back, and another thread may read what it writes.
    for (int i = FIRST_ARGUMENT; i < arguments.length; i++) {
      Segments.raise(arguments[i], label);
    }
    Object result = function.invokeWithArguments(arguments);
    label |= Calls.take();
    Segments.raise(result, label);
    Calls.pass(label, Calls.thread());
    return result;
  }
}
