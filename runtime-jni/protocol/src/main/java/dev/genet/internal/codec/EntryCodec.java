package dev.genet.internal.codec;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.AbstractMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map entry on its own. Those of the JDK's private classes become its two public ones. */
final class EntryCodec extends Codec {
  private final Constructor<?> constructor;

  /** Null for the JDK's own classes, which have no overrides to get around. */
  private final MethodHandle @Nullable [] inherited;

  private EntryCodec(Class<?> jdkClass, Class<?> actual) throws ReflectiveOperationException {
    super(jdkClass);
    constructor = Jdk.constructing(actual, jdkClass.getConstructor(Object.class, Object.class));
    inherited =
        actual == jdkClass
            ? null
            : new MethodHandle[] {
              Jdk.method(actual, "getKey"),
              Jdk.method(actual, "getValue"),
              Jdk.method(actual, "setValue", Object.class)
            };
  }

  static Codec of(Class<?> jdkClass) {
    try {
      return new EntryCodec(jdkClass, jdkClass);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  boolean handles(Class<?> candidate) {
    return isMutable()
        ? Map.Entry.class.isAssignableFrom(candidate)
        : candidate == type
            || candidate.getName().endsWith("KeyValueHolder")
            || candidate.getName().endsWith("UnmodifiableEntry");
  }

  @Override
  Codec forSubclass(Class<?> subclass) throws ReflectiveOperationException {
    return new EntryCodec(type, subclass);
  }

  @Override
  void write(Object value, NodeWriter out) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
    out.reference(inherited == null ? entry.getKey() : Jdk.call(inherited[0], entry));
    out.reference(inherited == null ? entry.getValue() : Jdk.call(inherited[1], entry));
  }

  @Override
  int needs(int references) {
    return Math.min(isMutable() ? 1 : 2, references);
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    return constructor.newInstance(in.get(0), in.get(1));
  }

  @Override
  @SuppressWarnings("unchecked")
  void fill(Object target, Node in) {
    if (!isMutable()) {
      return;
    }
    if (inherited == null) {
      ((Map.Entry<?, @Nullable Object>) target).setValue(in.get(1));
    } else {
      Jdk.call(inherited[2], target, in.get(1));
    }
  }

  @Override
  void patch(Object target, Node now, Node before) {
    if (now.target(1) != before.target(1)) {
      fill(target, now);
    }
  }

  @Override
  boolean isMutable() {
    return type == AbstractMap.SimpleEntry.class;
  }
}
