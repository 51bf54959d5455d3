package dev.genet.kit.loopback;

import dev.genet.internal.model.code.JdkInternals;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;

/** Gives a class of the runtime in this JVM the rights that it has in an enclave's java.base. */
public final class JavaBase {
  private JavaBase() {}

  /** Takes any class, with its binary name. */
  public static byte[] link(String name, byte[] classFile) {
    byte[] linked = JdkInternals.link(name.replace('.', '/'), classFile);
    if (linked != classFile) {
      List.of("jdk.internal.misc", "jdk.internal.access").forEach(JavaBase::export);
    }
    return linked;
  }

  public static boolean isInitialized(Class<?> type) {
    try {
      Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
      MethodHandles.Lookup lookup = trustedLookup();
      return !(boolean)
          lookup
              .findVirtual(
                  unsafe, "shouldBeInitialized", MethodType.methodType(boolean.class, Class.class))
              .invoke(lookup.findStaticGetter(unsafe, "theUnsafe", unsafe).invoke(), type);
    } catch (Throwable e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  /** As {@code --add-exports} would, which not every runner of tests passes. */
  private static void export(String packageName) {
    try {
      trustedLookup()
          .findVirtual(
              Module.class,
              "implAddExportsToAllUnnamed",
              MethodType.methodType(void.class, String.class))
          .invoke(Object.class.getModule(), packageName);
    } catch (Throwable e) {
      throw new LinkageError(packageName, e);
    }
  }

  private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field lookup = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
    return (MethodHandles.Lookup)
        type.getMethod("getObject", Object.class, long.class)
            .invoke(unsafe, MethodHandles.Lookup.class, offset);
  }
}
