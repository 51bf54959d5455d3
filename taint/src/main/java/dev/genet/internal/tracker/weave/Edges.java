package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Weaves where a method is entered and left. */
final class Edges {
  private static final String STRING = "Ljava/lang/String;";

  private final Weaving at;
  private final MethodNode method;
  private final Variables variables;

  Edges(Weaving at, MethodNode method) {
    this.at = at;
    this.method = method;
    variables = at.variables;
  }

  Code prologue(String owner) {
    Code code =
        new Code(variables.thread).findThread().enter().store(Type.LONG_TYPE, variables.incoming);
    BitSet set = new BitSet();
    Type[] parameters =
        Invocation.argumentsOf((method.access & Opcodes.ACC_STATIC) != 0, owner, method.desc);
    for (int i = 0, slot = 0; i < parameters.length; slot += parameters[i++].getSize()) {
      if (!at.treatment.apart) {
        unpack(code, at.rules.shiftOf(i), variables.shadowOf(slot), set);
      } else if (parameters[i].getDescriptor().equals(STRING)) {
        code.load(parameters[i], slot)
            .call("Strings", "labelOf", "(" + STRING + ")I")
            .op(Opcodes.I2L);
        code.load(Type.LONG_TYPE, variables.incoming)
            .op(Opcodes.LOR)
            .store(Type.LONG_TYPE, variables.incoming);
        code.load(parameters[i], slot)
            .call("Strings", "clean", "(" + STRING + ")" + STRING)
            .store(parameters[i], slot);
      }
    }
    if (at.rules.implicit && !at.treatment.apart) {
      unpack(code, 0, variables.inherited, set);
      unpack(code, 0, variables.control, set);
    }
    for (int variable = variables.firstLabel(); variable < variables.scratch; variable++) {
      if (!set.get(variable)) {
        code.constant(0).storeLabel(variable);
      }
    }
    return code;
  }

  void leave() {
    Type result = Type.getReturnType(method.desc);
    Shadow label = at.stack.pop(result.getSize());
    Treatment treatment = at.treatment;
    Code code = at.before;
    if (treatment.declassifies) {
      if (Code.isReference(result)) {
        code.call("Declassifier", "copyOf", "(Ljava/lang/Object;)Ljava/lang/Object;").cast(result);
      }
    } else if (treatment.source != 0) {
      if (Code.isReference(result)) {
        code.op(Opcodes.DUP)
            .label(label)
            .constant(treatment.source)
            .call("Marker", "markSource", "(Ljava/lang/Object;II)V");
      }
      code.constant(treatment.source).or(label.with(at.control)).op(Opcodes.I2L).pass();
    } else if (treatment.apart) {
      code.load(Type.LONG_TYPE, variables.incoming).pass();
    } else if (treatment.mixesArguments) {
      code.label(label.with(at.control))
          .op(Opcodes.I2L)
          .load(Type.LONG_TYPE, variables.incoming)
          .op(Opcodes.LOR)
          .pass();
    } else if (result.getSize() > 0) {
      code.pass(label.with(at.control));
    }
  }

  /** Gives whatever a method throws the labels of its arguments, which its message may quote. */
  void labelExceptions(boolean hasFrames) {
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    Code code = new Code(variables.thread).add(handler);
    if (hasFrames) {
      FrameNode frame =
          new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      variables.extend(frame, 0);
      code.add(frame);
    }
    method.instructions.insert(start);
    method.instructions.add(
        code.load(Type.LONG_TYPE, variables.incoming).pass().op(Opcodes.ATHROW).instructions);
    List<TryCatchBlockNode> ranges = new ArrayList<>(method.tryCatchBlocks);
    ranges.add(new TryCatchBlockNode(start, handler, handler, null));
    method.tryCatchBlocks = ranges;
  }

  private void unpack(Code code, int shift, int variable, BitSet set) {
    if (variable != Variables.NONE && !set.get(variable)) {
      code.load(Type.LONG_TYPE, variables.incoming);
      if (shift > 0) {
        code.constant(shift).op(Opcodes.LUSHR);
      }
      code.op(Opcodes.L2I)
          .constant((1 << at.rules.width) - 1)
          .op(Opcodes.IAND)
          .storeLabel(variable);
      set.set(variable);
    }
  }
}
