package dev.genet.internal.codec;

import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a table in place by its own methods for serialization, which exist because hashes differ
 * between JVMs. The objects that they write are handed back as they are, so no class is looked up
 * and no object is made but by the table's code.
 */
final class SerialForm {
  private SerialForm() {}

  /**
   * Returns false if the class's methods leave its layout as it is.
   *
   * @param written gets the objects that the table holds
   */
  static boolean rebuild(
      Object table, FieldRoles roles, List<@Nullable Object> written, Budget budget)
      throws Exception {
    @Nullable Object[] before = FieldRoles.read(roles.fields, table);
    Object form = FieldRoles.callHook(table, "writeReplace");
    QueuedStreams streams = new QueuedStreams(written, budget);
    if (form instanceof Externalizable) {
      ((Externalizable) form).writeExternal(streams.recorder());
      startAnew(form);
      ((Externalizable) form).readExternal(streams.player());
    } else if (form != null) {
      replay(form, streams);
    }
    Object rebuilt = form == null ? null : FieldRoles.callHook(form, "readResolve");
    if (rebuilt == null || rebuilt.getClass() != table.getClass()) {
      return false;
    }
    @Nullable Object[] after = FieldRoles.read(roles.fields, rebuilt);
    FieldRoles.write(roles.fields, table, after);
    boolean renewed = form != table;
    for (int i = 0; i < after.length; i++) {
      renewed |=
          !roles.fields[i].getType().isPrimitive() && after[i] != null && after[i] != before[i];
    }
    return renewed;
  }

  private static void replay(Object form, QueuedStreams streams) throws Exception {
    List<Method> readers = new ArrayList<>();
    List<Class<?>> owners = new ArrayList<>();
    for (Class<?> owner = form.getClass(); !Jdk.owns(owner); owner = owner.getSuperclass()) {
      Method reader = FieldRoles.declared(owner, "readObject", 1);
      if (reader != null) {
        readers.add(0, reader);
      }
      owners.add(0, owner);
    }
    if (readers.isEmpty()) {
      return;
    }
    for (Class<?> owner : owners) {
      Method writer = FieldRoles.declared(owner, "writeObject", 1);
      if (writer != null) {
        writer.invoke(form, streams.recorder());
      }
    }
    // No reader restores what a further subclass declares, so that stays.
    for (Field field : Fields.of(readers.get(readers.size() - 1).getDeclaringClass())) {
      if (Modifier.isTransient(field.getModifiers())) {
        field.setAccessible(true);
        FieldRoles.reset(field, form, 0);
      }
    }
    ObjectInputStream player = streams.player();
    for (Method reader : readers) {
      reader.invoke(form, player);
    }
  }

  /** {@code readExternal} expects what a constructor without parameters leaves. */
  private static void startAnew(Object form) throws ReflectiveOperationException {
    Class<?> owner =
        form.getClass().getMethod("readExternal", ObjectInput.class).getDeclaringClass();
    Class<?> type = Modifier.isAbstract(owner.getModifiers()) ? form.getClass() : owner;
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    Object fresh = constructor.newInstance();
    for (Field field : Fields.of(type)) {
      field.setAccessible(true);
      field.set(form, field.get(fresh));
    }
  }
}
