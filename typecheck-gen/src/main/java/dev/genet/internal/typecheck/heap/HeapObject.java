package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Stands for all objects that one instruction makes in one activation, or that arrive by one way. A
 * field's key is a {@code FieldInfo}, a {@link Slot}, or the position of what a lambda captured.
 */
public class HeapObject {
  public final Type type;

  /** Whether that is its class, and not only a supertype. */
  public final boolean exact;

  /** Where it lives, and its methods run. */
  public final Side side;

  /** Where it is made, or first seen. */
  public final @Nullable Point birth;

  final Map<Object, Pointer> fields = new LinkedHashMap<>(2);
  boolean escaped;

  public HeapObject(Type type, boolean exact, Side side, @Nullable Point birth) {
    this.type = type;
    this.exact = exact;
    this.side = side;
    this.birth = birth;
  }

  /** Those that some code uses. */
  public Map<Object, Pointer> fields() {
    return Collections.unmodifiableMap(fields);
  }

  /** Whether code that is not analysed may have it. */
  public boolean hasEscaped() {
    return escaped;
  }

  public @Nullable Lambda lambda() {
    return exact && birth != null && DynamicCall.at(birth.instruction()) instanceof Lambda made
        ? made
        : null;
  }

  /** Whether what is stored in it escapes, and is not followed further. */
  protected boolean isOpaque() {
    return false;
  }

  /** Gives a field, on its first use, what no analysed store puts there. */
  protected void fill(Object key, Pointer field) {}
}
