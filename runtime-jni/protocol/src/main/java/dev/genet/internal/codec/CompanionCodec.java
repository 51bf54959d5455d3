package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The Kotlin companion of an entry class. It needs no handle: each side has it, or its proxy, in a
 * field of that class. So the proxy outlives an enclave, as static methods do.
 */
final class CompanionCodec extends HandleCodec {
  private final Field holder;
  private volatile boolean initialized;

  private CompanionCodec(Class<?> type, Field holder) {
    super(type);
    this.holder = holder;
  }

  /** The codec of any entry class. */
  static Codec orHandle(Class<?> entryClass, Boundary boundary) {
    Field holder = holderOf(entryClass, boundary);
    return holder == null ? new HandleCodec(entryClass) : new CompanionCodec(entryClass, holder);
  }

  private static @Nullable Field holderOf(Class<?> type, Boundary boundary) {
    int dollar = type.getName().lastIndexOf('$');
    String outer = type.getName().substring(0, Math.max(0, dollar));
    for (ListedClass listed : boundary.classes) {
      if (listed.role == ListedClass.Role.HANDLE && listed.name.equals(outer)) {
        try {
          String name = type.getName().substring(dollar + 1);
          Field field = Class.forName(outer, false, type.getClassLoader()).getDeclaredField(name);
          int wanted = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
          field.setAccessible(true);
          return field.getType() == type && (field.getModifiers() & wanted) == wanted
              ? field
              : null;
        } catch (ReflectiveOperationException noCompanion) {
          return null;
        }
      }
    }
    return null;
  }

  @Override
  void write(Object value, NodeWriter out) {
    if (value != instance()) {
      throw new Refusal(type.getName() + " is a companion, but has a second instance [GEN625]");
    }
  }

  @Override
  Object create(Node in) {
    if (!initialized && in.isUntrusted()) {
      // What the outer class's initializer makes is no part of the request, and may be secret.
      Secrecy.admit(new Object[0]);
      try {
        Object unused = instance();
        initialized = true;
      } finally {
        Secrecy.beginRequest();
      }
    }
    return instance();
  }

  private Object instance() {
    try {
      return holder.get(null);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
