package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows the instructions of one method as they become live. An instruction is live if a live one
 * can lead to it: a jump that its operands allow, or a call that can return.
 */
final class Interpreter {
  private final TypeFlow flow;
  private final Values values;
  private final MethodInfo method;
  private final MethodFlow ends;
  private final InsnList code;
  private final BitSet live = new BitSet();

  /** Where live instructions may lead. Those that never become live get a trap. */
  private final BitSet successors = new BitSet();

  private final BitSet unmade = new BitSet();
  private final BitSet guardedBlocks = new BitSet();
  private final @Nullable Cell[] results;

  /** The merged operands that wait for an origin to become live. */
  private final Map<Integer, List<Cell>> waiting = new HashMap<>();

  Interpreter(TypeFlow flow, Values values, MethodInfo method, MethodFlow ends) {
    this.flow = flow;
    this.values = values;
    this.method = method;
    this.ends = ends;
    code = method.node().instructions;
    results = new Cell[code.size()];
    goTo(0);
  }

  Liveness liveness() {
    BitSet traps = (BitSet) successors.clone();
    traps.andNot(live);
    return new Liveness((BitSet) live.clone(), traps, (BitSet) unmade.clone());
  }

  private void goTo(int at) {
    successors.set(at);
    if (!live.get(at)) {
      values.later(() -> runFrom(at));
    }
  }

  private void runFrom(int start) {
    for (int at = start; !live.get(at) && !isClosed(at); at++) {
      live.set(at);
      flow.noteChange(method);
      AbstractInsnNode instruction = code.get(at);
      if (instruction.getOpcode() >= 0) {
        enterHandlers(at);
      }
      if (!execute(at, instruction)) {
        return;
      }
    }
  }

  /** Whether a trap takes the instruction's place, for now. */
  private boolean isClosed(int at) {
    AbstractInsnNode instruction = code.get(at);
    if (!(instruction instanceof MethodInsnNode
        || instruction instanceof TypeInsnNode
        || instruction instanceof FieldInsnNode)) {
      return false;
    }
    Runnable retry = () -> goTo(at);
    boolean isCut = !flow.closings.mayUse(method, instruction, retry);
    unmade.set(at, !isCut && !flow.closings.mayMake(method, instruction, retry));
    if (isCut || unmade.get(at)) {
      successors.set(at);
    }
    return isCut || unmade.get(at);
  }

  private void enterHandlers(int at) {
    List<TryCatchBlockNode> blocks = method.node().tryCatchBlocks;
    for (int i = 0; i < blocks.size(); i++) {
      TryCatchBlockNode block = blocks.get(i);
      if (code.indexOf(block.start) <= at
          && at < code.indexOf(block.end)
          && !guardedBlocks.get(i)) {
        guardedBlocks.set(i);
        int handler = code.indexOf(block.handler);
        successors.set(handler);
        if (results[handler] == null) {
          define(handler, values.newCell());
        }
        Cell caught = Objects.requireNonNull(results[handler]);
        flow.catchable(block.type, method).flowTo(caught);
        caught.whenFilled(() -> goTo(handler));
      }
    }
  }

  /** Returns whether the next instruction is live for certain. */
  private boolean execute(int at, AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      int count = Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
      boolean isVirtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
      Cell result =
          flow.calls.invoke(
              method, call.owner, call.name, call.desc, isVirtual, operands(instruction, count));
      define(at, result);
      successors.set(at + 1);
      result.whenFilled(() -> goTo(at + 1));
      return false;
    } else if (instruction instanceof JumpInsnNode jump) {
      jump(at, jump);
      return false;
    } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
      Branches.targetsOf(instruction, values.anyPrimitive)
          .forEach(target -> successors.set(code.indexOf(target)));
      operand(instruction, 0)
          .forEach(
              key -> Branches.targetsOf(instruction, key).forEach(to -> goTo(code.indexOf(to))));
      return false;
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      exit(instruction);
      return false;
    } else if (opcode == Opcodes.ATHROW) {
      operand(instruction, 0).escape();
      return false;
    }
    Cell result = resultOf(instruction);
    if (result != null) {
      define(at, result);
    }
    return true;
  }

  private @Nullable Cell resultOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    DynamicCall dynamic = DynamicCall.at(instruction);
    if (instruction instanceof FieldInsnNode access) {
      boolean writes = opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
      return flow.fields.access(method, access, writes ? operand(instruction, 0) : null);
    } else if (dynamic instanceof Lambda lambda) {
      return flow.makeClosure(method, lambda, operands(instruction, lambda.operandCount()));
    } else if (opcode == Opcodes.NEW) {
      return flow.make(((TypeInsnNode) instruction).desc, method);
    }
    flow.followNames(method, instruction);
    if (dynamic != null) {
      operands(instruction, dynamic.operandCount()).forEach(Cell::escape);
      return values.unknown(dynamic.result());
    } else if (instruction instanceof TypeInsnNode use) {
      return resultOf(use, Type.getObjectType(use.desc));
    } else if (opcode == Opcodes.AALOAD) {
      Cell elements = values.newCell();
      operand(instruction, 1)
          .forEach(
              value -> {
                if (value instanceof Value.Array array) {
                  values.unknown(array.element).flowTo(elements);
                }
              });
      return elements;
    } else if (opcode == Opcodes.AASTORE) {
      operand(instruction, 0).escape();
    }
    return opcode < 0 ? null : literalOf(instruction);
  }

  /** Any other instruction yields a primitive, or nothing that is ever asked for. */
  private Cell literalOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof LdcInsnNode load) {
      return values.cellOfConstant(load.cst);
    } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return values.cellOfConstant(opcode - Opcodes.ICONST_0);
    }
    return switch (opcode) {
      case Opcodes.ACONST_NULL -> values.cellOf(values.nothing);
      case Opcodes.BIPUSH, Opcodes.SIPUSH ->
          values.cellOfConstant(((IntInsnNode) instruction).operand);
      // Elements of a primitive type are all alike here.
      case Opcodes.NEWARRAY -> values.cellOf(values.array(Type.getType(int[].class)));
      case Opcodes.MULTIANEWARRAY ->
          values.cellOf(values.array(Type.getType(((MultiANewArrayInsnNode) instruction).desc)));
      default -> values.cellOf(values.anyPrimitive);
    };
  }

  private Cell resultOf(TypeInsnNode use, Type type) {
    if (use.getOpcode() == Opcodes.ANEWARRAY) {
      return values.cellOf(values.array(Type.getType("[" + type.getDescriptor())));
    } else if (use.getOpcode() == Opcodes.INSTANCEOF) {
      return flow.instanceOf(operand(use, 0), type);
    }
    Cell cast = values.newCell(type);
    operand(use, 0).flowTo(cast);
    return cast;
  }

  private void jump(int at, JumpInsnNode jump) {
    int opcode = jump.getOpcode();
    int target = code.indexOf(jump.label);
    if (opcode == Opcodes.GOTO) {
      goTo(target);
      return;
    }
    successors.set(target);
    successors.set(at + 1);
    Consumer<Predicate<Boolean>> decide =
        canJump -> {
          if (canJump.test(true)) {
            goTo(target);
          }
          if (canJump.test(false)) {
            goTo(at + 1);
          }
        };
    if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
      decide.accept(jumps -> true);
    } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
      Cell right = operand(jump, 0);
      operand(jump, 1)
          .forEach(
              first ->
                  right.forEach(
                      second ->
                          decide.accept(jumps -> Branches.canJump(opcode, first, second, jumps))));
    } else {
      operand(jump, 0)
          .forEach(value -> decide.accept(jumps -> Branches.canJump(opcode, value, jumps)));
    }
  }

  private void exit(AbstractInsnNode exit) {
    if (exit.getOpcode() != Opcodes.IRETURN && exit.getOpcode() != Opcodes.ARETURN) {
      ends.result.addUnknown();
      return;
    }
    for (AbstractInsnNode origin : method.origins().upToCasts(exit, 0)) {
      if (origin instanceof Origins.Parameter parameter) {
        ends.passBack(parameter.index);
      } else {
        connect(origin, ends.result);
      }
    }
  }

  /** The deepest comes first. */
  private List<Cell> operands(AbstractInsnNode user, int count) {
    List<Cell> all = new ArrayList<>(count);
    for (int depth = count - 1; depth >= 0; depth--) {
      all.add(operand(user, depth));
    }
    return all;
  }

  private Cell operand(AbstractInsnNode user, int depth) {
    List<AbstractInsnNode> origins = method.origins().upToCasts(user, depth);
    Cell only = origins.size() == 1 ? cellOf(origins.get(0)) : null;
    if (only != null) {
      return only;
    }
    Cell merged = values.newCell();
    origins.forEach(origin -> connect(origin, merged));
    return merged;
  }

  private @Nullable Cell cellOf(AbstractInsnNode origin) {
    return origin instanceof Origins.Parameter parameter
        ? ends.parameters.get(parameter.index)
        : results[code.indexOf(origin)];
  }

  private void connect(AbstractInsnNode origin, Cell target) {
    Cell source = cellOf(origin);
    if (source == null) {
      waiting.computeIfAbsent(code.indexOf(origin), key -> new ArrayList<>()).add(target);
    } else {
      source.flowTo(target);
    }
  }

  private void define(int at, Cell result) {
    results[at] = result;
    Stream.ofNullable(waiting.remove(at)).flatMap(List::stream).forEach(result::flowTo);
  }
}
