package dev.genet.internal.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a {@link GeneratedCodec} says of its class. Its text has an owner, a name and a descriptor
 * for each member, all parted by slashes, and with dots in the names of classes. Each side has a
 * subclass, which links the fields.
 */
public abstract class FieldTable {
  /** In place of the descriptor of a method, which goes by its name alone. */
  public static final String METHOD = "()";

  /** Comes before the name of a field that shares it with another of its class. */
  public static final String OVERLOADED = ".";

  /** Their descriptors, in the order of {@link Primitive}. */
  private static final String PRIMITIVES = "ZBCSIFJD";

  /** The application's, in the order in which they cross. */
  final List<Slot> fields = new ArrayList<>();

  /** Those of a superclass in the JDK that has state. */
  final List<Slot> inherited = new ArrayList<>();

  /** The application's methods, as far as it matters whether they override the JDK's. */
  final Set<String> methods = new HashSet<>();

  static final class Slot {
    final Class<?> owner;
    final String name;
    final String descriptor;
    final boolean overloaded;

    /** In bytes, and 0 for a reference. */
    final int width;

    Slot(Class<?> owner, String name, String descriptor) {
      this.owner = owner;
      overloaded = name.startsWith(OVERLOADED);
      this.name = overloaded ? name.substring(OVERLOADED.length()) : name;
      this.descriptor = descriptor;
      int kind = PRIMITIVES.indexOf(descriptor.charAt(0));
      width = kind < 0 ? 0 : Primitive.numbered(kind).bytes;
    }

    Class<?> type() throws ClassNotFoundException {
      if (width > 0) {
        return Primitive.numbered(PRIMITIVES.indexOf(descriptor.charAt(0))).type;
      }
      boolean array = descriptor.startsWith("[");
      return Class.forName(
          array ? descriptor : descriptor.substring(1, descriptor.length() - 1),
          false,
          owner.getClassLoader());
    }

    /** By its type too, since obfuscators give fields of different types one name. */
    Field reflect() throws ClassNotFoundException {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name)
            && field.getType() == type()
            && !Modifier.isStatic(field.getModifiers())) {
          return field;
        }
      }
      throw ClassCodecs.changed(owner.getName());
    }
  }

  FieldTable(String text, ClassLoader loader) throws ClassNotFoundException {
    String[] words = text.split("/", -1);
    for (int i = 0; i + 2 < words.length; i += 3) {
      if (words[i + 2].equals(METHOD)) {
        methods.add(words[i + 1]);
      } else {
        Class<?> owner = Class.forName(words[i], false, loader);
        (Jdk.owns(owner) ? inherited : fields).add(new Slot(owner, words[i + 1], words[i + 2]));
      }
    }
  }

  /** Returns an instance of {@code type} for what the codec of its JDK superclass has made. */
  Object adopt(Class<?> type, Object made) throws InstantiationException {
    return made;
  }

  /** Comes after the fields of an object are read, and before and after they are set. */
  void fence() {}
}
