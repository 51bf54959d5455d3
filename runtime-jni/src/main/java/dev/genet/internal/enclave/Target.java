package dev.genet.internal.enclave;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** An entry method, linked. */
final class Target {
  private final Class<?>[] parameters;
  private final boolean[] required;
  private final MethodHandle invoker;

  Target(EntryMethod method, ClassLoader loader) throws ReflectiveOperationException {
    Class<?> owner = Class.forName(method.owner, false, loader);
    MethodType type = MethodType.fromMethodDescriptorString(method.descriptor, loader);
    MethodHandle handle = find(Jdk.lookupIn(owner), owner, method, type).asFixedArity();
    parameters = handle.type().wrap().parameterArray();
    required = new boolean[parameters.length];
    for (int i = 0; i < required.length; i++) {
      required[i] =
          handle.type().parameterType(i).isPrimitive()
              || (i == 0 && method.kind == EntryMethod.Kind.VIRTUAL);
    }
    invoker = handle.asType(handle.type().generic()).asSpreader(Object[].class, parameters.length);
  }

  void check(@Nullable Object[] arguments) {
    if (arguments.length != parameters.length) {
      throw Refusal.malformed("the number of arguments is wrong");
    }
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      if (argument == null ? required[i] : !parameters[i].isInstance(argument)) {
        throw new Refusal(
            "a "
                + parameters[i].getTypeName()
                + " arrived as "
                + (argument == null ? "null" : argument.getClass().getTypeName())
                + ". Declare the parameter with an interface or class that Genet rebuilds");
      }
    }
  }

  @Nullable Object invoke(@Nullable Object[] arguments) throws Throwable {
    return invoker.invokeExact(arguments);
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
