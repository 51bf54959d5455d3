package dev.genet.internal.model.code;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** A field of a {@link ClassInfo}. */
public record FieldInfo(ClassInfo owner, FieldNode node) implements Item {
  public String name() {
    return node.name;
  }

  public Type type() {
    return Type.getType(node.desc);
  }

  public boolean isSetByInitializer() {
    return !initialStores().isEmpty();
  }

  /** The text that the static initializer always gives this field, if it is not private. */
  public @Nullable String initialText() {
    MethodInfo initializer = owner.initializer();
    if (initializer == null
        || has(Opcodes.ACC_PRIVATE)
        || !node.desc.equals("Ljava/lang/String;")) {
      return null;
    }
    List<FieldInsnNode> stores = initialStores();
    return stores.size() == 1
            && initializer.instructions(JumpInsnNode.class).isEmpty()
            && stores.get(0).getPrevious() instanceof LdcInsnNode load
            && load.cst instanceof String text
        ? text
        : null;
  }

  private List<FieldInsnNode> initialStores() {
    return Stream.ofNullable(owner.initializer())
        .flatMap(initializer -> initializer.fieldAccesses().stream())
        .filter(store -> store.getOpcode() == Opcodes.PUTSTATIC && store.name.equals(name()))
        .toList();
  }

  @Override
  public int access() {
    return node.access;
  }

  /** The record's own would be linked at run time, and this is a key of many maps. */
  @Override
  public int hashCode() {
    return node.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldInfo field && field.node == node && field.owner == owner;
  }

  @Override
  public String toString() {
    return owner + "#" + node.name;
  }
}
