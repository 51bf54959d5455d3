package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The oracle for a record. */
final class ReflectiveRecordCodec extends Codec {
  private final Field[] fields;
  private final Constructor<?> canonical;
  private final boolean hasGeneratedHash;

  ReflectiveRecordCodec(Class<?> record) throws ReflectiveOperationException {
    super(record);
    Object[] components = (Object[]) Class.class.getMethod("getRecordComponents").invoke(record);
    fields = new Field[components.length];
    Class<?>[] parameters = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      String name = (String) components[i].getClass().getMethod("getName").invoke(components[i]);
      fields[i] = record.getDeclaredField(name);
      parameters[i] = fields[i].getType();
    }
    canonical = record.getDeclaredConstructor(parameters);
    canonical.setAccessible(true);
    // The one that javac generates is final.
    hasGeneratedHash = Modifier.isFinal(record.getMethod("hashCode").getModifiers());
    AccessibleObject.setAccessible(fields, true);
  }

  @Override
  boolean hashesItsParts() {
    return hasGeneratedHash;
  }

  @Override
  void write(Object value, NodeWriter out) throws IllegalAccessException {
    for (Field field : fields) {
      Primitive primitive = Fields.primitiveOf(field);
      if (primitive == null) {
        out.reference(field.get(value));
      } else {
        primitive.write(field.get(value), out.data());
      }
    }
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    @Nullable Object[] arguments = new Object[fields.length];
    int reference = 0;
    for (int i = 0; i < fields.length; i++) {
      Primitive primitive = Fields.primitiveOf(fields[i]);
      arguments[i] = primitive == null ? in.get(reference++) : primitive.read(in.data);
    }
    Object record = canonical.newInstance(arguments);
    reference = 0;
    for (int i = 0; i < fields.length; i++) {
      Object given = arguments[i];
      Object kept = fields[i].get(record);
      if (given != kept && RecordCodec.isTransformed(given, kept)) {
        throw new Refusal(
            "the constructor of "
                + type.getName()
                + " changes "
                + fields[i].getName()
                + " again each time it runs. Move that step to a factory method [GEN626]");
      }
      if (!fields[i].getType().isPrimitive()) {
        // The callee will change a defensive copy, so that is what must be compared afterwards.
        if (given != kept && given != null && kept != null && given.getClass() == kept.getClass()) {
          in.adopt(reference, kept);
        }
        reference++;
      }
    }
    return record;
  }
}
