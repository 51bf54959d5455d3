package dev.genet.internal.base;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.access.JavaLangAccess}. */
interface JdkLangAccess {
  Class<?> defineClass(
      ClassLoader loader,
      Class<?> lookup,
      String name,
      byte[] classFile,
      @Nullable ProtectionDomain domain,
      boolean initialize,
      int flags,
      @Nullable Object classData);
}
