package dev.genet.internal.enclave;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An entry method, linked. */
final class Target {
  private final Class<?>[] parameters;
  private final boolean[] required;
  private final @Nullable Constructor<?>[] standIns;
  private final MethodHandle invoker;

  Target(Boundary boundary, EntryMethod method, ClassLoader loader)
      throws ReflectiveOperationException {
    String ownerName =
        method.kind == EntryMethod.Kind.CONSTRUCTOR
            ? boundary.shields.byEntry.getOrDefault(method.owner, method.owner)
            : method.owner;
    Class<?> owner = Class.forName(ownerName, false, loader);
    MethodType type = MethodType.fromMethodDescriptorString(method.descriptor, loader);
    MethodHandle handle = find(Jdk.lookupIn(owner), owner, method, type).asFixedArity();
    parameters = handle.type().wrap().parameterArray();
    required = new boolean[parameters.length];
    standIns = new Constructor<?>[parameters.length];
    @Nullable String[] callbacks =
        boundary.callbacks.types.isEmpty()
            ? new String[parameters.length]
            : boundary.callbacks.typesIn(method);
    for (int i = 0; i < parameters.length; i++) {
      required[i] =
          handle.type().parameterType(i).isPrimitive()
              || (i == 0 && method.kind == EntryMethod.Kind.VIRTUAL);
      if (callbacks[i] != null) {
        Class<?> standIn =
            Class.forName(
                Callbacks.standInOf(parameters[i].getName(), Jdk.owns(parameters[i])),
                false,
                loader);
        standIns[i] = Jdk.constructing(standIn, Object.class.getConstructor());
      }
    }
    invoker = handle.asType(handle.type().generic()).asSpreader(Object[].class, parameters.length);
  }

  /**
   * Checks the first roots of a call, and returns them as arguments. A callback arrives as the
   * place where it first appears.
   */
  @Nullable Object[] argumentsFrom(@Nullable Object[] roots, IntFunction<CallbackSink> newSink)
      throws ReflectiveOperationException {

    @Nullable Object[] arguments = Arrays.copyOf(roots, parameters.length);
    for (int i = 0; i < arguments.length; i++) {
      Constructor<?> standIn = standIns[i];
      if (standIn != null && arguments[i] != null) {
        int first = arguments[i] instanceof Integer ? (Integer) arguments[i] : -1;
        if (first < 0 || first > i || standIns[first] == null) {
          throw Refusal.malformed("a callback is out of place");
        }
        arguments[i] = first < i ? arguments[first] : tie(standIn.newInstance(), newSink.apply(i));
      }
      Object argument = arguments[i];
      if (argument == null ? required[i] : !parameters[i].isInstance(argument)) {
        throw new Refusal(
            "a "
                + parameters[i].getTypeName()
                + " arrived as "
                + (argument == null ? "null" : argument.getClass().getTypeName())
                + ". Declare the parameter with an interface or class that Genet rebuilds [GEN625]");
      }
    }
    return arguments;
  }

  Class<?> receiverType() {
    return parameters[0];
  }

  @Nullable Object invoke(@Nullable Object[] arguments) throws Throwable {
    return invoker.invokeExact(arguments);
  }

  private static Object tie(Object standIn, CallbackSink sink) throws ReflectiveOperationException {
    Field field = standIn.getClass().getDeclaredField(Callbacks.SINK_FIELD);
    field.setAccessible(true);
    field.set(standIn, sink);
    return standIn;
  }

  private static MethodHandle find(
      MethodHandles.Lookup lookup, Class<?> owner, EntryMethod method, MethodType type)
      throws ReflectiveOperationException {
    switch (method.kind) {
      case CONSTRUCTOR:
        return lookup.findConstructor(owner, type);
      case STATIC:
        return lookup.findStatic(owner, method.name, type);
      default:
        return lookup.findVirtual(owner, method.name, type);
    }
  }
}
