package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method, constructor or static initializer of a {@link ClassInfo}. */
public final class MethodInfo implements Item {
  public static final String CONSTRUCTOR = "<init>";
  public static final String INITIALIZER = "<clinit>";

  private final ClassInfo owner;
  private final MethodNode node;
  private final String signature;
  private @Nullable List<MethodInsnNode> calls;
  private @Nullable List<FieldInsnNode> fieldAccesses;
  private @Nullable Origins origins;
  private @Nullable List<AbstractInsnNode> returned;

  MethodInfo(ClassInfo owner, MethodNode node) {
    this.owner = owner;
    this.node = node;
    signature = node.name + node.desc;
  }

  @Override
  public ClassInfo owner() {
    return owner;
  }

  public MethodNode node() {
    return node;
  }

  public String name() {
    return node.name;
  }

  public String descriptor() {
    return node.desc;
  }

  public String signature() {
    return signature;
  }

  @Override
  public int access() {
    return node.access;
  }

  public boolean isConstructor() {
    return node.name.equals(CONSTRUCTOR);
  }

  public boolean isInitializer() {
    return node.name.equals(INITIALIZER);
  }

  public boolean isVirtual() {
    return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) && !isConstructor();
  }

  public boolean isPackagePrivate() {
    return !has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE);
  }

  public <T extends AbstractInsnNode> List<T> instructions(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (AbstractInsnNode at = node.instructions.getFirst(); at != null; at = at.getNext()) {
      if (kind.isInstance(at)) {
        found.add(kind.cast(at));
      }
    }
    return found;
  }

  /**
   * Its {@link #instructions} that call a method. Many analyses ask for these, so they are kept.
   */
  public List<MethodInsnNode> calls() {
    if (calls == null) {
      calls = List.copyOf(instructions(MethodInsnNode.class));
    }
    return calls;
  }

  /** As {@link #calls}, for those that read or write a field. */
  public List<FieldInsnNode> fieldAccesses() {
    if (fieldAccesses == null) {
      fieldAccesses = List.copyOf(instructions(FieldInsnNode.class));
    }
    return fieldAccesses;
  }

  /** The origins of the references that it returns. */
  public Stream<AbstractInsnNode> returnedValues() {
    if (returned == null) {
      returned =
          instructions(InsnNode.class).stream()
              .filter(exit -> exit.getOpcode() == Opcodes.ARETURN)
              .flatMap(exit -> origins().of(exit, 0).stream())
              .toList();
    }
    return returned.stream();
  }

  /** What a path calls a parameter: its own name if the compiler kept that, else {@code argN}. */
  public String parameterName(int parameter) {
    Type[] types = Type.getArgumentTypes(descriptor());
    int variable =
        (isStatic() ? 0 : 1) + Arrays.stream(types, 0, parameter).mapToInt(Type::getSize).sum();
    Stream<String> declared =
        Stream.ofNullable(node().parameters)
            .filter(all -> all.size() == types.length)
            .map(all -> all.get(parameter).name);
    Stream<String> debugged =
        Stream.ofNullable(node().localVariables)
            .flatMap(List::stream)
            .filter(local -> local.index == variable)
            .map(local -> local.name);
    return Stream.concat(declared, debugged)
        .filter(name -> name != null && name.matches("\\p{javaJavaIdentifierPart}+"))
        .findFirst()
        .orElse("arg" + parameter);
  }

  public Origins origins() {
    if (origins == null) {
      origins = new Origins(this);
    }
    return origins;
  }

  @Override
  public String toString() {
    return Arrays.stream(Type.getArgumentTypes(node.desc))
        .map(Type::getClassName)
        .collect(Collectors.joining(", ", owner + "#" + node.name + "(", ")"));
  }
}
