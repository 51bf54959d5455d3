package dev.genet.internal.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;

/**
 * On the host: method handles for the fields of a class, which every Java from 8 on gives without a
 * flag or a warning. Their types are erased, since a codec cannot name the application's classes.
 */
public final class FieldHandles extends FieldTable {
  private final Class<?> type;
  private final Field[] reflected;

  private FieldHandles(String text, Class<?> type) throws ClassNotFoundException {
    super(text, type.getClassLoader());
    this.type = type;
    reflected = new Field[fields.size()];
    for (int i = 0; i < reflected.length; i++) {
      reflected[i] = fields.get(i).reflect();
      reflected[i].setAccessible(true);
    }
  }

  /** Called by the static initializer of {@code codec}. */
  public static FieldHandles of(Class<?> codec, String text) throws ClassNotFoundException {
    return new FieldHandles(text, ((HostCodecs.Loader) codec.getClassLoader()).crossing);
  }

  public MethodHandle getter(int field) throws IllegalAccessException {
    return erased(MethodHandles.lookup().unreflectGetter(reflected[field]));
  }

  public MethodHandle setter(int field) throws IllegalAccessException {
    return erased(MethodHandles.lookup().unreflectSetter(reflected[field]));
  }

  /** The canonical one of a record. */
  public MethodHandle constructor() throws ReflectiveOperationException {
    Class<?>[] parameters = new Class<?>[reflected.length];
    String[] names = new String[reflected.length];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = reflected[i].getType();
      names[i] = reflected[i].getName();
    }
    // The shape does not show the order.
    if (!RecordCodec.isRecord(type) || !Arrays.equals(names, componentNames())) {
      throw ClassCodecs.changed(type.getName());
    }
    Constructor<?> canonical = type.getDeclaredConstructor(parameters);
    canonical.setAccessible(true);
    return erased(MethodHandles.lookup().unreflectConstructor(canonical).asFixedArity());
  }

  /** Java 8, for which this is compiled, has no records. */
  private Object[] componentNames() throws ReflectiveOperationException {
    Object[] components = (Object[]) Class.class.getMethod("getRecordComponents").invoke(type);
    Object[] names = new Object[components.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = components[i].getClass().getMethod("getName").invoke(components[i]);
    }
    return names;
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asType(handle.type().erase());
  }
}
