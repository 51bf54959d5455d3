package dev.genet.internal.model.code;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** A field of a {@link ClassInfo}. */
public record FieldInfo(ClassInfo owner, FieldNode node) implements Item {
  public String name() {
    return node.name;
  }

  public Type type() {
    return Type.getType(node.desc);
  }

  public boolean isSetByInitializer() {
    MethodInfo initializer = owner.declared(MethodInfo.INITIALIZER + "()V");
    return initializer != null
        && initializer.instructions(FieldInsnNode.class).stream()
            .anyMatch(store -> store.getOpcode() == Opcodes.PUTSTATIC && store.name.equals(name()));
  }

  @Override
  public int access() {
    return node.access;
  }

  @Override
  public String toString() {
    return owner + "#" + node.name;
  }
}
