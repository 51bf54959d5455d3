package dev.genet.internal.host;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** The proxies of Kotlin companions. They have no handle, and belong to whichever enclave runs. */
public final class CompanionProxies {
  private static final Set<Class<?>> CLASSES =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private CompanionProxies() {}

  /** Called by the initializer of the outer class's proxy. It starts no enclave. */
  public static Object make(Class<?> companion) throws ReflectiveOperationException {
    CLASSES.add(companion);
    return Proxies.blank(companion);
  }

  static boolean isOne(Object proxy) {
    return CLASSES.contains(proxy.getClass());
  }
}
