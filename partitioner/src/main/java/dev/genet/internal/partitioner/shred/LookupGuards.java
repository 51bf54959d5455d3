package dev.genet.internal.partitioner.shred;

import dev.genet.internal.base.DefaultsWatch;
import dev.genet.internal.enclave.Reflection;
import dev.genet.internal.model.code.Assertions;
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

/**
 * Makes reflective calls go past {@link Reflection}, which notices what shredding removed.
 * Questions to a locale, and assertions that fail, go past {@link DefaultsWatch}.
 */
final class LookupGuards extends MethodVisitor {
  private static final String GUARD = Type.getInternalName(Reflection.class);
  private static final String DEFAULTS = Type.getInternalName(DefaultsWatch.class);
  private static final String CLASS = "java/lang/Class";
  private static final int MOST_OPERANDS = 5;

  /** The methods of {@code Class} that the guard has a static twin of, by the twin's signature. */
  private static final Set<String> TWINS =
      Arrays.stream(Reflection.class.getDeclaredMethods())
          .map(method -> method.getName() + Type.getMethodDescriptor(method))
          .collect(Collectors.toSet());

  /** A check to run before a call, on some of the call's operands. */
  private record Check(String owner, String name, List<Integer> operands) {
    Check(String name, List<Integer> operands) {
      this(GUARD, name, operands);
    }
  }

  private final int firstSpareLocal;
  private boolean guarded;
  private boolean inAssertion;
  private boolean hasDefaultLocale;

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
    Check check =
        owner.equals("java/util/Locale") && opcode == Opcodes.INVOKEVIRTUAL
            ? checkOfLocale(name)
            : checkFor(ReflectionApi.of(owner, name, descriptor));
    if (check == null && hasDefaultLocale) {
      check = checkOfComparison(opcode == Opcodes.INVOKESTATIC, name + descriptor);
    }
    hasDefaultLocale |= owner.equals("java/util/Locale") && name.equals("getDefault");
    if (check != null) {
      insert(
          check,
          Type.getArgumentTypes(
              opcode == Opcodes.INVOKESTATIC ? descriptor : withReceiver(owner, descriptor)));
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    inAssertion |= opcode == Opcodes.GETSTATIC && Assertions.isSwitch(owner, name);
    super.visitFieldInsn(opcode, owner, name, descriptor);
  }

  /** The guard follows the {@code new}, to which a frame may point. */
  @Override
  public void visitTypeInsn(int opcode, String type) {
    super.visitTypeInsn(opcode, type);
    if (inAssertion && opcode == Opcodes.NEW && type.equals("java/lang/AssertionError")) {
      inAssertion = false;
      super.visitMethodInsn(Opcodes.INVOKESTATIC, DEFAULTS, "checkAssertion", "()V", false);
    }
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
    Type[] checked =
        check.operands().stream()
            .map(i -> check.owner().equals(DEFAULTS) ? Type.getType(Object.class) : operands[i])
            .toArray(Type[]::new);
    super.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        check.owner(),
        check.name(),
        Type.getMethodDescriptor(Type.VOID_TYPE, checked),
        false);
    for (int i = 0; i < operands.length; i++) {
      super.visitVarInsn(operands[i].getOpcode(Opcodes.ILOAD), firstSpareLocal + i);
    }
  }

  /** The JDK's own hooks see {@code toString}, {@code toLanguageTag} and {@code hashCode}. */
  private static @Nullable Check checkOfLocale(String method) {
    if (method.equals("equals")) {
      return new Check(DEFAULTS, "checkEquals", List.of(0, 1));
    } else if (method.matches("get.*Language")) {
      return new Check(DEFAULTS, "checkLanguage", List.of(0));
    } else if (method.matches("get.*(Country|Name)")) {
      return new Check(DEFAULTS, "checkName", List.of(0));
    }
    return method.matches("(get|has).*") ? new Check(DEFAULTS, "checkDetails", List.of(0)) : null;
  }

  /** Any object may be compared like this, so only the methods that fetch the default pay. */
  private static @Nullable Check checkOfComparison(boolean isStatic, String signature) {
    if (signature.matches(
        isStatic
            ? "(equals|areEqual)\\((Ljava/lang/Object;){2}\\)Z"
            : "equals\\(Ljava/lang/Object;\\)Z")) {
      return new Check(DEFAULTS, "checkEquals", List.of(0, 1));
    }
    return !isStatic
            && signature.matches(
                "(get|getOrDefault|contains|containsKey|indexOf)\\((Ljava/lang/Object;){1,2}\\).*")
        ? new Check(DEFAULTS, "checkName", List.of(1))
        : null;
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
