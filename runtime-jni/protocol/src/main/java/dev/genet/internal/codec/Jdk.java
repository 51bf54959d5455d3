package dev.genet.internal.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/** Reaches the JDK's part of an application object without running the application's code. */
public final class Jdk {
  private static final @Nullable ClassLoader PLATFORM = topmost(ClassLoader.getSystemClassLoader());

  private Jdk() {}

  public static boolean owns(Class<?> type) {
    // In the enclave, the boot loader has Genet too.
    ClassLoader loader = type.getClassLoader();
    return (loader == null || loader == PLATFORM) && !type.getName().startsWith("dev.genet.");
  }

  static Class<?> superclassOf(Class<?> type) {
    Class<?> parent = type;
    while (!owns(parent)) {
      parent = parent.getSuperclass();
    }
    return parent;
  }

  static boolean declaresState(Class<?> type, boolean countTransient) {
    int ignored = Modifier.STATIC | (countTransient ? 0 : Modifier.TRANSIENT);
    for (Field field : type.getDeclaredFields()) {
      if ((field.getModifiers() & ignored) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns a constructor that makes a {@code subclass} but runs only the inherited one. */
  public static Constructor<?> constructing(Class<?> subclass, Constructor<?> inherited)
      throws ReflectiveOperationException {
    return inherited.getDeclaringClass() == subclass
        ? inherited
        : serializationConstructor(subclass, inherited);
  }

  private static Constructor<?> serializationConstructor(
      Class<?> subclass, Constructor<?> inherited) throws ReflectiveOperationException {
    // Exported for serializers by jdk.unsupported, but hidden from javac's --release 8.
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    return (Constructor<?>)
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), subclass, inherited);
  }

  /** Returns the JDK's implementation of a public method, whatever {@code type} overrides. */
  static MethodHandle method(Class<?> type, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    Class<?> parent = superclassOf(type);
    Method inherited = parent.getMethod(name, parameters);
    if (Jdk.owns(type.getMethod(name, parameters).getDeclaringClass())) {
      return MethodHandles.publicLookup().unreflect(inherited);
    }
    Class<?> child = type;
    while (child.getSuperclass() != parent) {
      child = child.getSuperclass();
    }
    return lookupIn(child).unreflectSpecial(inherited, child);
  }

  static @Nullable Object call(MethodHandle method, @Nullable Object... arguments) {
    try {
      return method.invokeWithArguments(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new UndeclaredThrowableException(e);
    }
  }

  /** A lookup with a class's own rights. */
  public static MethodHandles.Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
    Method sinceJava9 =
        optionalMethod(
            MethodHandles.class, "privateLookupIn", Class.class, MethodHandles.Lookup.class);
    if (sinceJava9 != null) {
      return (MethodHandles.Lookup) sinceJava9.invoke(null, type, MethodHandles.lookup());
    }
    Constructor<MethodHandles.Lookup> onJava8 =
        MethodHandles.Lookup.class.getDeclaredConstructor(Class.class);
    onJava8.setAccessible(true);
    return onJava8.newInstance(type);
  }

  /** A public method that a Java 8 host lacks. */
  static @Nullable Method optionalMethod(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }

  private static ClassLoader topmost(ClassLoader loader) {
    return loader.getParent() == null ? loader : topmost(loader.getParent());
  }
}
