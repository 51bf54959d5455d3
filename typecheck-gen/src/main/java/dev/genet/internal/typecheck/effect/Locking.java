package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.heap.Point;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Tells whether an instruction runs under a lock: any, or the monitor of one class. */
final class Locking {
  private Locking() {}

  /** In its own method, or in one of its callers. */
  static boolean isHeldAt(Point start, @Nullable ClassInfo ofClass) {
    for (Point at = start; at != null; at = at.activation().caller) {
      if (isHeldAt(at.site(), ofClass)) {
        return true;
      }
    }
    return false;
  }

  static boolean isHeldAt(Site site, @Nullable ClassInfo ofClass) {
    MethodInfo method = site.method();
    if (method.has(Opcodes.ACC_SYNCHRONIZED)
        && (ofClass == null || (method.isStatic() && method.owner() == ofClass))) {
      return true;
    }
    InsnList all = method.node().instructions;
    int index = all.indexOf(site.instruction());
    return method.node().tryCatchBlocks.stream()
            .anyMatch(
                block ->
                    all.indexOf(block.start) <= index
                        && index < all.indexOf(block.end)
                        && unlocks(block))
        && (ofClass == null
            || method.instructions(LdcInsnNode.class).stream()
                .anyMatch(load -> Type.getObjectType(ofClass.name()).equals(load.cst)));
  }

  /** What is locked is unlocked by a handler of all exceptions. */
  private static boolean unlocks(TryCatchBlockNode block) {
    for (AbstractInsnNode at = block.handler;
        block.type == null && at != null && at.getOpcode() != Opcodes.ATHROW;
        at = at.getNext()) {
      if (at.getOpcode() == Opcodes.MONITOREXIT
          || (at instanceof MethodInsnNode call && call.name.startsWith("unlock"))) {
        return true;
      }
    }
    return false;
  }
}
