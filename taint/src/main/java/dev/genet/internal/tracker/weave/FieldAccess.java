package dev.genet.internal.tracker.weave;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Weaves one instruction on a field. It comes first, so that it fails as the original does. */
final class FieldAccess {
  private final Weaving at;
  private final FieldInsnNode access;
  private final Type type;
  private final Rules.Field kind;
  private final int source;
  private final boolean isStatic;

  FieldAccess(Weaving at, FieldInsnNode access) {
    this.at = at;
    this.access = access;
    type = Type.getType(access.desc);
    kind = at.rules.kindOf(access);
    source = at.rules.sourceOf(access);
    isStatic = access.getOpcode() == Opcodes.GETSTATIC || access.getOpcode() == Opcodes.PUTSTATIC;
  }

  void read() {
    Shadow holder = at.stack.pop(isStatic ? 0 : 1);
    if (!hasShadow()) {
      at.stack.push(kind == Rules.Field.CLEAN ? Shadow.CLEAN : holder, type.getSize());
      return;
    } else if (!isStatic && type.getSize() == 1) {
      at.before.op(Opcodes.DUP);
      at.after.op(Opcodes.SWAP);
    } else if (!isStatic) {
      at.before.op(Opcodes.DUP);
      at.after.op(Opcodes.DUP2_X1).op(Opcodes.POP2);
    }
    at.after.add(shadow(access.getOpcode()));
    if (source != 0) {
      at.after.constant(source).call("FieldLabels", "ofSecret", "(II)I");
    }
    at.stack.pushComputed(at.after.or(holder), type.getSize());
  }

  /** In a constructor, nothing may read the object yet, and no other thread can. */
  void write(boolean inConstructor) {
    Shadow value = at.stack.pop(type.getSize());
    Shadow place = at.stack.pop(isStatic ? 0 : 1).with(at.control);
    if (!hasShadow()) {
      return;
    }
    int scratch = at.variables.scratch;
    at.before.store(type, scratch);
    if (kind == Rules.Field.VOLATILE && !inConstructor && !value.with(place).isClean()) {
      // No thread may see the new value with the old label.
      holderAgain();
      holderAgain();
      at.before
          .add(shadow(access.getOpcode() - 1))
          .or(value.with(place))
          .add(shadow(access.getOpcode()));
    }
    holderAgain();
    at.before.load(type, scratch);
    if (kind == Rules.Field.CACHE && !inConstructor) {
      writeCache(value, place);
      return;
    }
    at.after.label(value.with(place));
    if (source != 0) {
      at.after.constant(source).op(Opcodes.IOR);
    }
    at.after.add(shadow(access.getOpcode()));
    if (source != 0 && Code.isReference(type)) {
      at.after
          .load(type, scratch)
          .label(value)
          .constant(source)
          .call("Marker", "markSource", "(Ljava/lang/Object;II)V");
    }
  }

  private void writeCache(Shadow value, Shadow place) {
    at.before.label(place);
    if (Code.isReference(type)) {
      at.before
          .call("FieldLabels", "cacheable", "(Ljava/lang/Object;I)Ljava/lang/Object;")
          .cast(type);
    } else {
      at.before.call("FieldLabels", "cacheable", "(II)I");
    }
    at.after
        .label(value)
        .label(place)
        .call("FieldLabels", "cacheable", "(II)I")
        .add(shadow(access.getOpcode()));
  }

  private void holderAgain() {
    if (!isStatic) {
      at.before.op(Opcodes.DUP);
    }
  }

  private boolean hasShadow() {
    return kind != Rules.Field.SHARED && kind != Rules.Field.CLEAN;
  }

  private FieldInsnNode shadow(int opcode) {
    return new FieldInsnNode(opcode, access.owner, access.name + ClassWeaver.SHADOW, "B");
  }
}
