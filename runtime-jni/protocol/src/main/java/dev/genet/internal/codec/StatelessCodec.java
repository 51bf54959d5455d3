package dev.genet.internal.codec;

import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.List;

/** The JDK's part of an object whose JDK superclass, such as {@code Object}, holds no state. */
final class StatelessCodec extends Codec {
  /** Their fields are only counters, caches and locks, which a fresh object may start anew. */
  private static final List<Class<?>> WITHOUT_LASTING_STATE =
      Arrays.asList(AbstractList.class, AbstractMap.class, Reader.class, Writer.class);

  private static final Object[] NO_ARGUMENTS = {};

  private final Constructor<?> allocator;

  StatelessCodec(Class<?> subclass, Class<?> jdkClass) throws ReflectiveOperationException {
    super(subclass);
    allocator = Jdk.constructing(subclass, jdkClass.getDeclaredConstructor());
  }

  static boolean suits(Class<?> jdkClass) {
    for (Class<?> owner = jdkClass; owner != null; owner = owner.getSuperclass()) {
      if (Jdk.declaresState(owner, true) && !WITHOUT_LASTING_STATE.contains(owner)) {
        return false;
      }
    }
    return Arrays.stream(jdkClass.getDeclaredConstructors())
        .anyMatch(constructor -> constructor.getParameterCount() == 0);
  }

  @Override
  void write(Object value, NodeWriter out) {}

  @Override
  int needs(int references) {
    return 0;
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    return allocator.newInstance(NO_ARGUMENTS);
  }
}
