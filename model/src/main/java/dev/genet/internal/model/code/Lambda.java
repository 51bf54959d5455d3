package dev.genet.internal.model.code;

import java.lang.invoke.LambdaMetafactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The making of a lambda or a method reference, as {@code LambdaMetafactory} specifies it. */
public final class Lambda extends DynamicCall {
  private static final int BODY = 1;
  private static final int INSTANTIATED = 2;
  private static final int FLAGS = 3;

  Lambda(InvokeDynamicInsnNode instruction) {
    super(instruction);
  }

  static boolean isMadeBy(InvokeDynamicInsnNode call) {
    return call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && call.bsmArgs.length > INSTANTIATED
        && call.bsmArgs[BODY] instanceof Handle
        && call.bsmArgs[INSTANTIATED] instanceof Type;
  }

  /** The method that it runs, on what it captured and then on its arguments. */
  public Handle body() {
    return (Handle) instruction.bsmArgs[BODY];
  }

  /** Whether the body is a constructor, whose receiver is none of the operands. */
  public boolean constructs() {
    return body().getTag() == Opcodes.H_NEWINVOKESPECIAL;
  }

  public boolean hasStaticBody() {
    return body().getTag() == Opcodes.H_INVOKESTATIC;
  }

  /** Whether the receiver's class selects the body. */
  public boolean dispatches() {
    return body().getTag() == Opcodes.H_INVOKEVIRTUAL
        || body().getTag() == Opcodes.H_INVOKEINTERFACE;
  }

  /** Its functional interface, and then any marker interfaces. */
  public List<Type> interfaces() {
    return Stream.concat(Stream.of(result()), Arrays.stream(instruction.bsmArgs))
        .filter(argument -> argument instanceof Type type && type.getSort() == Type.OBJECT)
        .map(Type.class::cast)
        .toList();
  }

  /** Only the bootstrap method with flags makes such a one. */
  public boolean isSerializable() {
    return instruction.bsmArgs.length > FLAGS
        && instruction.bsmArgs[FLAGS] instanceof Integer flags
        && (flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
  }

  /** That of the interface's method. */
  public String methodName() {
    return instruction.name;
  }

  /** Those of the erased method and of its bridges. */
  public List<String> methodDescriptors() {
    return IntStream.range(0, instruction.bsmArgs.length)
        .filter(index -> index != INSTANTIATED)
        .mapToObj(index -> instruction.bsmArgs[index])
        .filter(argument -> argument instanceof Type type && type.getSort() == Type.METHOD)
        .map(Object::toString)
        .distinct()
        .toList();
  }

  /** The method's type with the interface's variables filled in. Arguments are cast to it. */
  public Type instantiatedType() {
    return (Type) instruction.bsmArgs[INSTANTIATED];
  }

  /** Changes the instruction, which must be of a copy: no stage changes a {@link ClassInfo}. */
  public void setBody(Handle other) {
    instruction.bsmArgs[BODY] = other;
  }
}
