package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkClass;
import dev.genet.internal.tracker.jdk.JdkUnsafe;
import dev.genet.internal.tracker.weave.ClassWeaver;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each field has a shadow, a byte with its label. This finds it from the field's offset, for which
 * every class notes the offsets that were asked for. An entry is the shadow's offset, and below it
 * the label that the field has as a source.
 */
public final class FieldLabels {
  /** In the shadow of a secret field: the object is a declassified copy. */
  static final int EXEMPT = 16;

  static final int SOURCE_BITS = 4;
  static final int SOURCE = 15;

  private FieldLabels() {}

  public static int ofSecret(int shadow, int source) {
    return shadow == EXEMPT ? 0 : shadow | source;
  }

  /** A lazily computed field is not filled under a label, since its object may be shared. */
  public static int cacheable(int value, int label) {
    return label == 0 ? value : 0;
  }

  public static @Nullable Object cacheable(@Nullable Object value, int label) {
    return label == 0 ? value : null;
  }

  public static int noteOffset(Class<?> owner, String name, long offset, int label) {
    note(owner, name, offset, false);
    return label;
  }

  /** Takes a {@code Field} or a {@code MemberName}, which name their fields alike. */
  public static int noteMember(Object member, long offset, boolean isStatic, int label) {
    note((Class<?>) valueOf(member, "clazz"), (String) valueOf(member, "name"), offset, isStatic);
    return label;
  }

  public static Field[] withoutShadows(Field[] fields, int label) {
    int count = fields.length;
    while (count > 0 && fields[count - 1].getName().endsWith(ClassWeaver.SHADOW)) {
      count--;
    }
    Field[] own = new Field[count];
    System.arraycopy(fields, 0, own, 0, count);
    return own;
  }

  /** A volatile field's shadow is read before the field is assigned. */
  public static @Nullable String withoutShadowNames(@Nullable String message, int label) {
    return message == null || !message.contains(ClassWeaver.SHADOW)
        ? message
        : message
            .replace("Cannot read field", "Cannot assign field")
            .replace(ClassWeaver.SHADOW, "");
  }

  static int read(Object holder, long offset) {
    int entry = entryAt(holder, offset);
    if (entry == 0) {
      return 0;
    }
    int source = entry & SOURCE;
    return ofSecret(
        JdkUnsafe.getUnsafe().getByte(holder, entry >>> SOURCE_BITS),
        source != 0 && Request.current().echoing ? 0 : source);
  }

  /** The field keeps those of its labels that are in {@code kept}. */
  static void write(Object holder, long offset, int kept, int label) {
    int entry = entryAt(holder, offset);
    if (entry != 0) {
      JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
      long shadow = (long) entry >>> SOURCE_BITS;
      unsafe.putByte(
          holder, shadow, (byte) ((unsafe.getByte(holder, shadow) & kept & SOURCE) | label));
    }
  }

  /** 0 for a field of the tracker's own, which has no shadow. */
  static int entryOf(Class<?> owner, String name) {
    long shadow;
    try {
      shadow = JdkUnsafe.getUnsafe().objectFieldOffset(owner, name.concat(ClassWeaver.SHADOW));
    } catch (InternalError noSuchField) {
      return 0;
    }
    int source = 0;
    if (Tracker.started) {
      String key = "\n" + owner.getName() + "#" + name + " ";
      int at = Settings.secretFields.indexOf(key);
      source = at < 0 ? 0 : Settings.secretFields.charAt(at + key.length());
    }
    return (int) shadow << SOURCE_BITS | source;
  }

  private static Object valueOf(Object member, String field) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    return Objects.requireNonNull(
        unsafe.getReference(member, unsafe.objectFieldOffset(member.getClass(), field)));
  }

  private static void note(Class<?> owner, String name, long offset, boolean isStatic) {
    if (!name.endsWith(ClassWeaver.SHADOW)) {
      enter(owner, (int) offset, entryOf(owner, name), isStatic);
    }
  }

  private static int entryAt(Object holder, long offset) {
    if (holder instanceof Class<?> owner) {
      return entryIn(notesOf(owner).staticShadows, offset);
    }
    int entry = entryIn(notesOf(holder.getClass()).instanceShadows, offset);
    return entry != 0 ? entry : inherit(holder.getClass(), offset);
  }

  private static int inherit(Class<?> type, long offset) {
    for (Class<?> parent = type.getSuperclass(); parent != null; parent = parent.getSuperclass()) {
      int entry = entryIn(notesOf(parent).instanceShadows, offset);
      if (entry != 0) {
        enter(type, (int) offset, entry, false);
        return entry;
      }
    }
    return 0;
  }

  private static int entryIn(int @Nullable [] entries, long offset) {
    return entries != null && offset >= 0 && offset < entries.length ? entries[(int) offset] : 0;
  }

  private static synchronized void enter(Class<?> owner, int offset, int entry, boolean isStatic) {
    JdkClass notes = notesOf(owner);
    int[] entries = isStatic ? notes.staticShadows : notes.instanceShadows;
    if (entries == null || entries.length <= offset) {
      int[] larger = new int[offset + 32];
      if (entries != null) {
        System.arraycopy(entries, 0, larger, 0, entries.length);
      }
      entries = larger;
    }
    entries[offset] = entry;
    if (isStatic) {
      notes.staticShadows = entries;
    } else {
      notes.instanceShadows = entries;
    }
  }

  static JdkClass notesOf(Object type) {
    return (JdkClass) type;
  }
}
