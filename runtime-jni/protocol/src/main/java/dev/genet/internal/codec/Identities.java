package dev.genet.internal.codec;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Sets that run none of their elements' code. */
final class Identities {
  private Identities() {}

  static Set<Object> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(4));
  }

  static Set<Object> setOf(Iterable<?> objects) {
    Set<Object> set = newSet();
    for (Object object : objects) {
      if (object != null) {
        set.add(object);
      }
    }
    return set;
  }
}
