package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognizes code that writes or reads state without making the program depend on sharing it. */
final class Idioms {
  private Idioms() {}

  /** Such as the read in {@code calls++;}. */
  static boolean onlyFeedsUpdate(Site read) {
    AbstractInsnNode load = read.instruction();
    if (load instanceof MethodInsnNode) {
      return false;
    }
    for (AbstractInsnNode at = load.getNext(); at != null; at = at.getNext()) {
      int opcode = at.getOpcode();
      if (at instanceof JumpInsnNode
          || (opcode >= Opcodes.DUP && opcode <= Opcodes.SWAP)
          || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)) {
        return false;
      } else if (opcode == Opcodes.PUTFIELD
          || opcode == Opcodes.PUTSTATIC
          || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)) {
        boolean samePlace =
            load instanceof FieldInsnNode field
                ? at instanceof FieldInsnNode store
                    && store.name.equals(field.name)
                    && store.owner.equals(field.owner)
                : load.getPrevious().getOpcode() == Opcodes.DUP2;
        return samePlace
            && read.at(at).operand(0).stream()
                .anyMatch(
                    sum ->
                        sum.getOpcode() >= Opcodes.IADD
                            && sum.getOpcode() <= Opcodes.DSUB
                            && read.at(sum).operand(1).contains(load));
      }
    }
    return false;
  }

  static boolean storesArithmetic(Site store) {
    return store.instruction() instanceof FieldInsnNode
        && store.operand(0).stream()
            .anyMatch(
                value -> value.getOpcode() >= Opcodes.IADD && value.getOpcode() <= Opcodes.LXOR);
  }

  /** Whether a getter fills its own field when it finds it empty, as for a hash or a view. */
  static boolean fillsCachedField(Site store) {
    MethodInfo method = store.method();
    return store.instruction() instanceof FieldInsnNode field
        && field.getOpcode() == Opcodes.PUTFIELD
        && method.descriptor().startsWith("()")
        && !method.descriptor().endsWith("V")
        && !storesConstant(store)
        && testsForEmpty(method, field)
        && (!storesArithmetic(store) || method.name().equals("hashCode"));
  }

  /**
   * Whether it is a lazy initializer: it sets a static field that it found empty, and takes
   * nothing.
   */
  static boolean setsUpOnce(MethodInfo method) {
    List<FieldInsnNode> guarded =
        staticStoresOf(method).filter(store -> testsForEmpty(method, store)).toList();
    return method.descriptor().startsWith("()")
        && !guarded.isEmpty()
        && guarded.stream()
            .allMatch(
                store ->
                    new Site(method, store)
                        .operand(0).stream()
                            .allMatch(
                                value ->
                                    store.desc.equals("Z")
                                        ? value.getOpcode() == Opcodes.ICONST_1
                                            && method.descriptor().equals("()V")
                                        : store.desc.length() > 1
                                            && value.getOpcode() != Opcodes.ACONST_NULL));
  }

  /**
   * Whether it only assigns static fields, which it does not read, from nothing that it is given.
   */
  static boolean loadsStatics(MethodInfo method) {
    return method.isStatic()
        && method.descriptor().equals("()V")
        && staticStoresOf(method).findAny().isPresent()
        && staticStoresOf(method)
            .allMatch(
                store ->
                    !storesConstant(new Site(method, store))
                        && method.fieldAccesses().stream()
                            .takeWhile(access -> access != store)
                            .noneMatch(access -> access.name.equals(store.name)));
  }

  /** Whether the two calls are the miss and the hit of a method that remembers what it computes. */
  static boolean memoizes(Access write, Access read) {
    Site store = write.at().site();
    MethodInfo method = store.method();
    if (!(store.instruction() instanceof MethodInsnNode put)
        || !(read.at().instruction() instanceof MethodInsnNode get)
        || read.at().activation().method != method
        || !get.name.matches("get|containsKey|computeIfAbsent|putIfAbsent")) {
      return false;
    } else if (!put.name.matches("put|putIfAbsent|set")) {
      return put.name.equals("computeIfAbsent");
    }
    List<AbstractInsnNode> returned = method.returnedValues().toList();
    boolean returnsLookup =
        returned.stream()
            .anyMatch(value -> value instanceof MethodInsnNode call && call.name.equals("get"));
    return returnsLookup
        && store.operand(0).stream()
            .allMatch(
                value ->
                    !(value instanceof Origins.Parameter) && !isMadeOf(store.at(value), get, 4));
  }

  /** Whether a generator's numbers are a sequence that the program can rely on. */
  static boolean isSeeded(HeapObject generator) {
    Point birth = generator.birth;
    return birth != null
        && generator.type.getInternalName().startsWith("java/util/")
        && birth.activation().method.calls().stream()
            .filter(call -> call.name.equals(MethodInfo.CONSTRUCTOR) && call.desc.equals("(J)V"))
            .map(birth.site()::at)
            .anyMatch(
                call -> call.argument(0).contains(birth.instruction()) && storesConstant(call));
  }

  /** How many operands an instruction computes its result from. */
  static int operandCount(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return Type.getArgumentCount(call.desc);
    } else if ((opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG)
        || (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S)
        || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE)
        || opcode == Opcodes.IFNULL
        || opcode == Opcodes.IFNONNULL
        || opcode == Opcodes.GETFIELD) {
      return 1;
    }
    boolean binary =
        (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
            || (opcode >= Opcodes.IADD && opcode <= Opcodes.IF_ACMPNE && opcode != Opcodes.IINC);
    return binary ? 2 : 0;
  }

  private static boolean isMadeOf(Site value, AbstractInsnNode part, int depth) {
    return value.instruction() == part
        || IntStream.range(0, depth == 0 ? 0 : operandCount(value.instruction()))
            .mapToObj(value::operand)
            .flatMap(List::stream)
            .anyMatch(origin -> isMadeOf(value.at(origin), part, depth - 1));
  }

  static Stream<FieldInsnNode> staticStoresOf(MethodInfo method) {
    return method.fieldAccesses().stream()
        .filter(access -> access.getOpcode() == Opcodes.PUTSTATIC);
  }

  private static boolean storesConstant(Site store) {
    return store.operand(0).stream()
        .allMatch(
            value -> value.getOpcode() >= Opcodes.ACONST_NULL && value.getOpcode() <= Opcodes.LDC);
  }

  private static boolean testsForEmpty(MethodInfo method, FieldInsnNode field) {
    return method.instructions(JumpInsnNode.class).stream()
        .filter(
            jump ->
                List.of(Opcodes.IFNULL, Opcodes.IFNONNULL, Opcodes.IFEQ, Opcodes.IFNE)
                    .contains(jump.getOpcode()))
        .flatMap(jump -> method.origins().of(jump, 0).stream())
        .anyMatch(tested -> tested instanceof FieldInsnNode read && read.name.equals(field.name));
  }
}
