package dev.genet.internal.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Stands in for the generator, which this module lacks, with loops that do what its code does. Of
 * the primitives it knows only {@code int} and {@code long}, and in a record none.
 */
final class UngeneratedCodecs extends ClassCodecs {
  @Override
  boolean isInitialized(Class<?> type) {
    return true;
  }

  @Override
  GeneratedCodec load(Class<?> type, int shape) throws ReflectiveOperationException {
    return type.isEnum() ? null : new Loops(type);
  }

  @Override
  Codec baseOf(Class<?> type, FieldTable table) throws ReflectiveOperationException {
    return JdkCodecs.baseOf(type);
  }

  private static final class Loops extends GeneratedCodec {
    private final List<Field> fields;
    private final FieldTable table;
    private final Constructor<?> canonical;

    Loops(Class<?> type) throws ReflectiveOperationException {
      fields = type.isRecord() ? componentsOf(type) : Fields.of(type);
      fields.forEach(field -> field.setAccessible(true));
      String text = fields.stream().map(Loops::textOf).collect(Collectors.joining("/"));
      table = new FieldTable(text, type.getClassLoader()) {};
      canonical =
          type.isRecord()
              ? type.getDeclaredConstructor(
                  fields.stream().map(Field::getType).toArray(Class<?>[]::new))
              : null;
    }

    private static List<Field> componentsOf(Class<?> record) {
      return Arrays.stream(record.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .toList();
    }

    private static String textOf(Field field) {
      String descriptor = field.getType().descriptorString().replace('/', '.');
      return String.join("/", field.getDeclaringClass().getName(), field.getName(), descriptor);
    }

    @Override
    protected FieldTable table() {
      return table;
    }

    @Override
    protected void writePrimitives(byte[] page, int at, Object value) {
      ByteBuffer data = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN).position(at);
      for (Field field : fields) {
        if (field.getType() == int.class) {
          data.putInt((Integer) get(field, value));
        } else if (field.getType() == long.class) {
          data.putLong((Long) get(field, value));
        }
      }
    }

    @Override
    protected void writeReferences(NodeWriter out, Object value) {
      for (Field field : fields) {
        if (!field.getType().isPrimitive()) {
          out.reference(get(field, value));
        }
      }
    }

    @Override
    protected void read(byte[] page, int at, Node in, Object target, boolean[] unchanged) {
      ByteBuffer data = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN).position(at);
      int fromEnd = (int) fields.stream().filter(field -> !field.getType().isPrimitive()).count();
      for (int i = 0; i < fields.size(); i++) {
        Class<?> type = fields.get(i).getType();
        Object value =
            type == int.class
                ? (Object) data.getInt()
                : type == long.class ? (Object) data.getLong() : in.fromEnd(fromEnd--);
        if (!skips(unchanged, i)) {
          set(fields.get(i), target, value);
        }
      }
    }

    @Override
    protected Object construct(byte[] page, int at, Node in) {
      try {
        return canonical.newInstance(in.from(0).toArray());
      } catch (InvocationTargetException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) e.getCause();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(canonical.toString(), e);
      }
    }

    @Override
    protected void compare(byte[] page, int at, Node in, Object record) {
      for (int i = 0; i < fields.size(); i++) {
        requireKept(i, in, fields.size() - i, get(fields.get(i), record));
      }
    }

    private static Object get(Field field, Object holder) {
      try {
        return field.get(holder);
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }

    private static void set(Field field, Object holder, Object value) {
      try {
        field.set(holder, value);
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }
  }
}
