package dev.genet.internal.codec;

import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.List;

/** The JDK's part of an object whose JDK superclass, such as {@code Object}, holds no state. */
abstract class StatelessCodec extends Codec {
  /** Their fields are only counters, caches and locks, which a fresh object may start anew. */
  private static final List<Class<?>> WITHOUT_LASTING_STATE =
      Arrays.asList(AbstractList.class, AbstractMap.class, Reader.class, Writer.class);

  private static final Object[] NO_ARGUMENTS = {};

  StatelessCodec(Class<?> subclass) {
    super(subclass);
  }

  /** For the host, which makes an object as serialization would. */
  static StatelessCodec constructing(Class<?> subclass, Class<?> jdkClass)
      throws ReflectiveOperationException {
    Constructor<?> allocator = Jdk.constructing(subclass, jdkClass.getDeclaredConstructor());
    return new StatelessCodec(subclass) {
      @Override
      Object create(Node in) throws ReflectiveOperationException {
        return allocator.newInstance(NO_ARGUMENTS);
      }
    };
  }

  static boolean suits(Class<?> jdkClass) {
    for (Class<?> owner = jdkClass; owner != null; owner = owner.getSuperclass()) {
      if (Jdk.declaresState(owner, true) && !WITHOUT_LASTING_STATE.contains(owner)) {
        return false;
      }
    }
    for (Constructor<?> constructor : jdkClass.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  void write(Object value, NodeWriter out) {}

  @Override
  int needs(int references) {
    return 0;
  }
}
