package dev.genet.internal.codec;

import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of an application's class, by the roles that its {@link Traits} give them. */
final class FieldRoles {
  final Class<?> type;
  final Traits traits;
  final Field[] fields;

  /** Those that are no caches. */
  final List<Field> state;

  FieldRoles(Class<?> type, Traits traits) {
    this.type = type;
    this.traits = traits;
    state = Fields.of(type);
    fields = state.toArray(new Field[0]);
    AccessibleObject.setAccessible(fields, true);
    for (int role : new int[] {Role.VIEW, Role.MEMO}) {
      for (Field cache : fields(role)) {
        state.remove(cache);
      }
    }
  }

  Field[] fields(int role) {
    int[] positions = traits.fields(role);
    Field[] chosen = new Field[positions.length];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = fields[positions[i]];
    }
    return chosen;
  }

  static @Nullable Object[] read(Field[] fields, Object holder) throws IllegalAccessException {
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = fields[i].get(holder);
    }
    return values;
  }

  static void write(Field[] fields, Object holder, @Nullable Object[] values)
      throws IllegalAccessException {
    for (int i = 0; i < values.length; i++) {
      fields[i].set(holder, values[i]);
    }
  }

  /** Sets a primitive field to these bits, and any other to null. */
  static void reset(Field field, Object holder, int bits) throws IllegalAccessException {
    Primitive primitive = Fields.primitiveOf(field);
    if (primitive == null) {
      field.set(holder, null);
    } else {
      primitive.set(field, holder, bits);
    }
  }

  /** Returns the object itself if its class has no such method. */
  static @Nullable Object callHook(Object object, String name) throws ReflectiveOperationException {
    Method hook = inherited(object.getClass(), name, 0);
    return hook == null ? object : hook.invoke(object);
  }

  /** The nearest instance method of this name and arity that is not the JDK's. */
  static @Nullable Method inherited(Class<?> type, String name, int parameters) {
    Method found = null;
    for (Class<?> owner = type; found == null && !Jdk.owns(owner); owner = owner.getSuperclass()) {
      found = declared(owner, name, parameters);
    }
    return found;
  }

  static @Nullable Method declared(Class<?> owner, String name, int parameters) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name)
          && method.getParameterCount() == parameters
          && !Modifier.isStatic(method.getModifiers())) {
        method.setAccessible(true);
        return method;
      }
    }
    return null;
  }
}
