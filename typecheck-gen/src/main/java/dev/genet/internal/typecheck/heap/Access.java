package dev.genet.internal.typecheck.heap;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What an instruction does to a field of some objects.
 *
 * @param key as {@link HeapObject} describes it
 * @param value what is stored, if that is known to be a reference
 * @param call the JDK's method that does it, unless the instruction does it itself
 */
public record Access(
    Point at,
    Kind kind,
    Pointer target,
    Object key,
    @Nullable Pointer value,
    @Nullable MethodInsnNode call) {
  public enum Kind {
    READ,
    /** Changes a part, or depends on what was there. */
    CHANGE,
    /** Takes some elements out. */
    REMOVE,
    /** Leaves nothing of what was there. */
    REPLACE,
    LOCK,
    UNLOCK,
    WAIT,
    NOTIFY
  }

  public boolean writes() {
    return kind == Kind.CHANGE || kind == Kind.REMOVE || kind == Kind.REPLACE;
  }
}
