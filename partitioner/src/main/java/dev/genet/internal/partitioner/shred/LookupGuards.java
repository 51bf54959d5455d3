package dev.genet.internal.partitioner.shred;

import dev.genet.internal.enclave.Reflection;
import dev.genet.internal.model.code.ReflectionApi;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes reflective calls go past {@link Reflection}, which notices what shredding removed. */
final class LookupGuards extends MethodVisitor {
  private static final String GUARD = Type.getInternalName(Reflection.class);
  private static final String CLASS = "java/lang/Class";
  private static final int MOST_OPERANDS = 5;

  /** The methods of {@code Class} that the guard has a static twin of, by the twin's signature. */
  private static final Set<String> TWINS =
      Arrays.stream(Reflection.class.getDeclaredMethods())
          .map(method -> method.getName() + Type.getMethodDescriptor(method))
          .collect(Collectors.toSet());

  /** A check to run before a call, on some of the call's operands. */
  private record Check(String name, List<Integer> operands) {}

  private final int firstSpareLocal;
  private boolean guarded;

  LookupGuards(MethodVisitor out, int maxLocals) {
    super(Opcodes.ASM9, out);
    firstSpareLocal = maxLocals;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    if (hasTwin(owner, name, descriptor)) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, GUARD, name, withReceiver(owner, descriptor), false);
      return;
    }
    Check check = checkFor(ReflectionApi.of(owner, name, descriptor));
    if (check != null) {
      insert(
          check,
          Type.getArgumentTypes(
              opcode == Opcodes.INVOKESTATIC ? descriptor : withReceiver(owner, descriptor)));
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Object[] rewritten = arguments.clone();
    for (int i = 0; i < rewritten.length; i++) {
      if (rewritten[i] instanceof Handle target
          && hasTwin(target.getOwner(), target.getName(), target.getDesc())) {
        rewritten[i] =
            new Handle(
                Opcodes.H_INVOKESTATIC,
                GUARD,
                target.getName(),
                withReceiver(CLASS, target.getDesc()),
                false);
      }
    }
    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, rewritten);
  }

  @Override
  public void visitAttribute(Attribute unknown) {}

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack, guarded ? maxLocals + MOST_OPERANDS : maxLocals);
  }

  private void insert(Check check, Type[] operands) {
    guarded = true;
    for (int i = operands.length - 1; i >= 0; i--) {
      super.visitVarInsn(operands[i].getOpcode(Opcodes.ISTORE), firstSpareLocal + i);
    }
    check.operands().forEach(i -> super.visitVarInsn(Opcodes.ALOAD, firstSpareLocal + i));
    Type[] checked = check.operands().stream().map(i -> operands[i]).toArray(Type[]::new);
    super.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        GUARD,
        check.name(),
        Type.getMethodDescriptor(Type.VOID_TYPE, checked),
        false);
    for (int i = 0; i < operands.length; i++) {
      super.visitVarInsn(operands[i].getOpcode(Opcodes.ILOAD), firstSpareLocal + i);
    }
  }

  private static @Nullable Check checkFor(@Nullable ReflectionApi api) {
    if (api == null) {
      return null;
    }
    return switch (api.kind()) {
      case DEFAULT_INSTANCE -> new Check("checkNewInstance", List.of(api.holder()));
      case CONSTRUCTION -> new Check("checkInstances", List.of(api.holder()));
      case BEAN_METHODS -> new Check("checkBean", List.of(api.holder()));
      case FIELD_UPDATER, FIELD_HANDLE ->
          new Check("checkField", List.of(api.holder(), api.name()));
      case CONSTRUCTOR_HANDLE ->
          new Check("checkConstructorHandle", List.of(api.holder(), api.name()));
      case METHOD_HANDLE ->
          new Check("checkHandle", List.of(api.holder(), api.name(), api.name() + 1));
      default -> null;
    };
  }

  private static boolean hasTwin(String owner, String name, String descriptor) {
    return owner.equals(CLASS) && TWINS.contains(name + withReceiver(owner, descriptor));
  }

  private static String withReceiver(String owner, String descriptor) {
    return "(L" + owner + ";" + descriptor.substring(1);
  }
}
