package dev.genet.internal.codec;

import java.lang.reflect.Array;

/** An array of references. The JVM's store check keeps out elements of the wrong class. */
final class ObjectArrayCodec extends Codec {
  ObjectArrayCodec(Class<?> arrayType) {
    super(arrayType);
  }

  @Override
  void write(Object array, NodeWriter out) {
    for (Object element : (Object[]) array) {
      out.reference(element);
    }
  }

  @Override
  int needs(int references) {
    return 0;
  }

  @Override
  Object create(Node in) {
    return Array.newInstance(type.getComponentType(), in.references());
  }

  @Override
  void fill(Object array, Node in) {
    for (int i = 0; i < in.references(); i++) {
      ((Object[]) array)[i] = in.get(i);
    }
  }

  @Override
  void fillEarly(Object array, Node in) {
    fill(array, in);
  }

  @Override
  boolean isMutable() {
    return true;
  }

  /** On the host: whether an element that the reply changes is no longer as it was sent. */
  static boolean collides(Object array, Node now, Node before) {
    for (int i = 0; i < now.references(); i++) {
      if (now.target(i) != before.target(i) && ((Object[]) array)[i] != before.get(i)) {
        return true;
      }
    }
    return false;
  }

  @Override
  void patch(Object array, Node now, Node before) {
    for (int i = 0; i < now.references(); i++) {
      if (now.target(i) != before.target(i)) {
        ((Object[]) array)[i] = now.get(i);
      }
    }
  }
}
