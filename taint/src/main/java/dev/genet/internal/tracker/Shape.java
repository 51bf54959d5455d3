package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.charset.Charset;
import java.security.Key;
import java.security.Provider;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instance fields of a class, for walks over the heap. */
final class Shape {
  /** How far a walk goes into an object. */
  enum Kind {
    /** It has an identity that all share, and no walk enters it. */
    CLOSED,
    /** An entry object. It is never copied, and the rules alone say which fields are secret. */
    ENTRY,
    /** It is read and copied, but never marked: the JDK may hand the same one to everybody. */
    VALUE,
    /** Its own fields are marked. What they lead to may belong to a public key as well. */
    KEY,
    OPEN
  }

  final Kind kind;
  final long[] offsets;

  /** In bytes, and 0 for a reference. */
  final int[] sizes;

  final boolean[] finals;

  /** As in {@link FieldLabels}. */
  private final int[] entries;

  private Shape(Class<?> type) {
    kind = kindOf(type);
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type;
        owner != null && kind != Kind.CLOSED;
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.add(field);
        }
      }
    }
    offsets = new long[fields.size()];
    sizes = new int[fields.size()];
    finals = new boolean[fields.size()];
    entries = new int[fields.size()];
    for (int i = 0; i < offsets.length; i++) {
      Field field = fields.get(i);
      offsets[i] = JdkUnsafe.getUnsafe().objectFieldOffset(field);
      sizes[i] =
          field.getType().isPrimitive()
              ? JdkUnsafe.getUnsafe().arrayIndexScale(field.getType().arrayType())
              : 0;
      finals[i] = Modifier.isFinal(field.getModifiers());
      entries[i] = FieldLabels.entryOf(field.getDeclaringClass(), field.getName());
    }
  }

  /** Not for an array. */
  static Shape of(Object instance) {
    if (FieldLabels.notesOf(instance.getClass()).shape instanceof Shape known) {
      return known;
    }
    Shape shape = new Shape(instance.getClass());
    FieldLabels.notesOf(instance.getClass()).shape = shape;
    return shape;
  }

  /** Null for a primitive field. */
  @Nullable Object referenceIn(Object instance, int field) {
    return sizes[field] == 0 ? JdkUnsafe.getUnsafe().getReference(instance, offsets[field]) : null;
  }

  int labelIn(Object instance, int field) {
    return FieldLabels.ofSecret(storedIn(instance, field), entries[field] & FieldLabels.SOURCE);
  }

  int storedIn(Object instance, int field) {
    return JdkUnsafe.getUnsafe().getByte(instance, entries[field] >>> FieldLabels.SOURCE_BITS);
  }

  void raise(Object instance, int field, int label) {
    store(instance, field, (storedIn(instance, field) & FieldLabels.SOURCE) | label);
  }

  void exempt(Object copy, int field) {
    store(copy, field, (entries[field] & FieldLabels.SOURCE) == 0 ? 0 : FieldLabels.EXEMPT);
  }

  private void store(Object instance, int field, int shadow) {
    JdkUnsafe.getUnsafe()
        .putByte(instance, entries[field] >>> FieldLabels.SOURCE_BITS, (byte) shadow);
  }

  private static boolean isClosed(@Nullable Class<?> type) {
    if (type == null) {
      return false;
    }
    String name = type.getName();
    return isAny(
            type,
            Class.class,
            ClassLoader.class,
            Module.class,
            Thread.class,
            ThreadGroup.class,
            ThreadLocal.class,
            Enum.class,
            Reference.class,
            Provider.class,
            Charset.class)
        || name.startsWith("java.lang.invoke.")
        || (name.startsWith("java.lang.reflect.") && !isAny(type, Throwable.class))
        || name.startsWith("java.util.concurrent.locks.")
        || name.startsWith("dev.genet.internal.")
        || name.equals("dev.genet.ShieldKey")
        || isClosed(type.getSuperclass());
  }

  private static Kind kindOf(Class<?> type) {
    String name = type.getName();
    if (isClosed(type)) {
      return Kind.CLOSED;
    } else if (isEntry(type)) {
      return Kind.ENTRY;
    } else if (!type.getModule().isNamed()) {
      return Kind.OPEN;
    } else if (isAny(type, Key.class)) {
      return isAny(type, PublicKey.class) ? Kind.VALUE : Kind.KEY;
    }
    boolean container =
        isAny(
                type,
                Collection.class,
                Map.class,
                Map.Entry.class,
                CharSequence.class,
                Buffer.class,
                BigInteger.class)
            || name.equals("java.util.Optional")
            || name.equals("java.io.ByteArrayOutputStream")
            || name.startsWith("java.util.concurrent.atomic.")
            || (name.startsWith("java.util.") && name.endsWith("$Node"));
    return container && !name.contains("$Empty") ? Kind.OPEN : Kind.VALUE;
  }

  private static boolean isEntry(@Nullable Class<?> type) {
    return type != null
        && (Settings.entryClasses.contains("\n" + type.getName() + "\n")
            || isEntry(type.getSuperclass()));
  }

  private static boolean isAny(Class<?> type, Class<?>... parents) {
    for (Class<?> parent : parents) {
      if (parent.isAssignableFrom(type)) {
        return true;
      }
    }
    return false;
  }
}
