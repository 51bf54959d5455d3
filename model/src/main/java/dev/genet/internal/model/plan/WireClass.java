package dev.genet.internal.model.plan;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.wire.Profiles;
import org.objectweb.asm.Type;

/**
 * A class as messages tell it from others.
 *
 * @param type for a codec of the JDK, the public type of what it rebuilds
 * @param codec that codec's number, or {@link #LISTED} or {@link Profiles#ANY_ARRAY}
 */
public record WireClass(Type type, int codec) implements Comparable<WireClass> {
  /** The boundary table gives it its number. */
  public static final int LISTED = -2;

  public static final WireClass ANY_ARRAY =
      new WireClass(Type.getType(Object[].class), Profiles.ANY_ARRAY);

  public static WireClass listed(Type type) {
    return new WireClass(type, LISTED);
  }

  public static WireClass listed(ClassInfo type) {
    return listed(Type.getObjectType(type.name()));
  }

  @Override
  public int compareTo(WireClass other) {
    int byName = type.getInternalName().compareTo(other.type.getInternalName());
    return byName != 0 ? byName : Integer.compare(codec, other.codec);
  }

  @Override
  public String toString() {
    return codec == Profiles.ANY_ARRAY ? "arrays" : type.getClassName();
  }
}
