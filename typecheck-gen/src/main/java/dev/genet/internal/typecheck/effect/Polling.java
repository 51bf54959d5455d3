package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Point;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Tells a read that waits for another thread from one that only takes a value. */
final class Polling {
  private static final Pattern BLOCKING =
      Pattern.compile(
          "java/util/concurrent/.*(Queue|Deque)\\.((take|put)(First|Last)?\\(.*|.*TimeUnit;\\).*)");
  private static final Pattern PAUSING =
      Pattern.compile("sleep|yield|onSpinWait|park.*|wait|await.*");
  private static final Pattern SIGNALLING =
      Pattern.compile("java/util/concurrent/atomic/.*|.*\\.(isEmpty|peek|poll)");

  private Polling() {}

  static boolean blocks(MethodInsnNode call) {
    return BLOCKING.matcher(call.owner + '.' + call.name + call.desc).matches();
  }

  /** Whether it reads the same place again and again, to decide whether a loop goes on. */
  static boolean isAt(Access access) {
    if (access.kind() != Access.Kind.READ) {
      return access.kind() == Access.Kind.WAIT;
    }
    MethodInsnNode call = access.call();
    boolean signal =
        call != null
            ? SIGNALLING.matcher(call.owner + '.' + call.name).matches()
            : access.key() instanceof FieldInfo field
                && (field.has(Opcodes.ACC_VOLATILE) || locks(access.at().activation().method));
    if (!signal && call == null) {
      return false;
    }
    for (Point at = access.at(); at != null; at = at.activation().caller) {
      if (decidesLoop(at.site(), !signal)) {
        return true;
      }
    }
    return false;
  }

  private static boolean locks(MethodInfo method) {
    return method.has(Opcodes.ACC_SYNCHRONIZED)
        || method.instructions(InsnNode.class).stream()
            .anyMatch(instruction -> instruction.getOpcode() == Opcodes.MONITORENTER);
  }

  /** Whether the instruction is in a loop, which its result or its exception can end. */
  static boolean decidesLoop(Site read, boolean onlyIfItPauses) {
    List<JumpInsnNode> jumps = read.method().instructions(JumpInsnNode.class);
    for (JumpInsnNode back : jumps) {
      Loop loop = new Loop(read.method(), back.label, back);
      if (loop.contains(read.instruction())
          && (!onlyIfItPauses || pauses(loop))
          && isSameEachTime(read, loop)
          && (mayThrowInstead(read)
              || jumps.stream()
                  .anyMatch(
                      test -> leaves(test, loop) && uses(read.at(test), read.instruction(), 4)))) {
        return true;
      }
    }
    return false;
  }

  private record Loop(MethodInfo method, AbstractInsnNode first, AbstractInsnNode last) {
    boolean contains(AbstractInsnNode instruction) {
      InsnList all = method.node().instructions;
      return !(instruction instanceof Origins.Parameter)
          && all.indexOf(first) <= all.indexOf(instruction)
          && all.indexOf(instruction) <= all.indexOf(last);
    }
  }

  private static boolean pauses(Loop loop) {
    return loop.method().calls().stream()
        .anyMatch(call -> loop.contains(call) && PAUSING.matcher(call.name).matches());
  }

  /** Such as {@code token.throwIfCancelled()}. */
  private static boolean mayThrowInstead(Site read) {
    return read.instruction() instanceof MethodInsnNode call
        && call.desc.endsWith(")V")
        && call.name.matches("(?i).*(check|throw|cancel|ensure|abort|interrupt|stop).*");
  }

  private static boolean leaves(JumpInsnNode test, Loop loop) {
    if (!loop.contains(test)
        || test.getOpcode() == Opcodes.GOTO
        || test.getOpcode() == Opcodes.JSR) {
      return false;
    } else if (test == loop.last() || !loop.contains(test.label)) {
      return true;
    }
    for (AbstractInsnNode at = test.getNext(); at != null && at != test.label; at = at.getNext()) {
      int opcode = at.getOpcode();
      if (at instanceof JumpInsnNode jump && !loop.contains(jump.label)) {
        return true;
      } else if (opcode == Opcodes.ATHROW
          || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an operand of a test is the value, or a comparison, cast or unboxing of it. */
  private static boolean uses(Site user, AbstractInsnNode value, int depth) {
    int opcode = user.instruction().getOpcode();
    int count = 0;
    if ((opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE)
        || (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG)) {
      count = 2;
    } else if (user.instruction() instanceof JumpInsnNode) {
      count = 1;
    } else if (user.instruction() instanceof MethodInsnNode call) {
      count = Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
    }
    return IntStream.range(0, depth == 0 ? 0 : count)
        .mapToObj(user::operand)
        .flatMap(List::stream)
        .anyMatch(origin -> origin == value || uses(user.at(origin), value, depth - 1));
  }

  /** False if the loop takes another object in each round. An iterator is another each time. */
  private static boolean isSameEachTime(Site read, Loop loop) {
    AbstractInsnNode instruction = read.instruction();
    List<AbstractInsnNode> holders;
    if (instruction instanceof MethodInsnNode call) {
      if (call.name.matches("(has)?([nN]ext|[pP]revious|More).*")) {
        return false;
      }
      boolean none = call.getOpcode() == Opcodes.INVOKESTATIC && call.desc.startsWith("()");
      holders = none ? List.of() : read.argument(0);
    } else if (instruction.getOpcode() == Opcodes.GETFIELD) {
      holders = read.operand(0);
    } else {
      return instruction.getOpcode() == Opcodes.GETSTATIC;
    }
    return holders.size() <= 1
        && holders.stream()
            .allMatch(
                holder ->
                    !loop.contains(holder)
                        || (!(holder instanceof MethodInsnNode getter
                                && !getter.desc.startsWith("()"))
                            && isSameEachTime(read.at(holder), loop)));
  }
}
