package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Adds to a method the code that computes labels. Its own instructions all stay, in their order.
 */
final class MethodWeaver {
  private final MethodNode method;
  private final Blocks blocks;
  private final Map<MethodInsnNode, Summary> summaries = new HashMap<>();
  private final Weaving at;
  private final Edges edges;
  private final @Nullable Control control;

  MethodWeaver(MethodNode method, Rules rules, Treatment treatment) {
    this.method = method;
    blocks = new Blocks(method);
    int scratch = 2;
    for (AbstractInsnNode node = method.instructions.getFirst();
        node != null;
        node = node.getNext()) {
      Summary summary = node instanceof MethodInsnNode call ? rules.summaryOf(call) : null;
      if (summary != null) {
        summaries.put((MethodInsnNode) node, summary);
        scratch = Math.max(scratch, SummarizedCall.scratchFor((MethodInsnNode) node));
      }
    }
    Regions regions = treatment.followsBranches ? new Regions(blocks.all) : null;
    int count = regions == null ? 0 : regions.all.size();
    at =
        new Weaving(
            rules, treatment, new Variables(method, rules.implicit || count > 0, count, scratch));
    edges = new Edges(at, method);
    control = regions == null ? null : new Control(at, regions);
  }

  Variables weave(String owner, boolean hasFrames) {
    if (at.treatment.bare) {
      weaveEdgesOnly();
    } else {
      weaveBlocks();
    }
    for (Map.Entry<FrameNode, Block> frame : blocks.byFrame.entrySet()) {
      at.variables.extend(
          frame.getKey(),
          at.treatment.bare || frame.getValue().isHandler() ? 0 : frame.getValue().depth);
    }
    if (at.treatment.apart && method.name.charAt(0) != '<') {
      edges.labelExceptions(hasFrames);
    }
    method.instructions.insert(edges.prologue(owner).instructions);
    return at.variables;
  }

  private void weaveEdgesOnly() {
    for (Block block : blocks.all) {
      if (block.returns() && block.last().getOpcode() != Opcodes.RET) {
        method.instructions.insertBefore(
            block.last(),
            at.before.load(Type.LONG_TYPE, at.variables.incoming).pass().instructions);
      }
    }
  }

  private void weaveBlocks() {
    List<Block> due = new ArrayList<>();
    blocks.all.get(0).depth = 0;
    // Last in, first out: a branch comes before its join. Dead code with a frame is verified too.
    for (int i = blocks.all.size() - 1; i >= 0; i--) {
      if (blocks.all.get(i).isHandler() || blocks.all.get(i).depth >= 0) {
        due.add(blocks.all.get(i));
      }
    }
    BitSet done = new BitSet();
    while (!due.isEmpty()) {
      Block block = due.remove(due.size() - 1);
      if (!done.get(block.number)) {
        done.set(block.number);
        weave(block);
        for (Block next : block.successors) {
          boolean afterSubroutine =
              block.last().getOpcode() == Opcodes.JSR && next != block.successors.get(0);
          next.depth = at.stack.depth() - (afterSubroutine ? 1 : 0);
          due.add(next);
        }
      }
    }
  }

  private void weave(Block block) {
    at.stack.reset(block.isHandler() ? 0 : block.depth);
    if (block.isHandler() && block.onlyUnlocks()) {
      // Its exception's label stays in transit.
      at.stack.push(Shadow.CLEAN, 1);
    } else if (block.isHandler()) {
      at.stack.pushComputed(at.before.take(), 1);
      if (control != null) {
        control.handle(block, new Shadow(at.variables.firstTemporary));
      }
    } else if (control != null) {
      control.join(block);
    }
    for (AbstractInsnNode node : block.instructions) {
      weave(node, block);
      if (node == block.last() && !block.successors.isEmpty()) {
        at.stack.flush(Blocks.endsBlock(node) ? at.before : at.after);
      }
      method.instructions.insertBefore(node, at.before.instructions);
      method.instructions.insert(node, at.after.instructions);
    }
  }

  private void weave(AbstractInsnNode node, Block block) {
    int opcode = node.getOpcode();
    if (node instanceof VarInsnNode access && opcode != Opcodes.RET) {
      weaveVariable(access);
    } else if (node instanceof IincInsnNode step && !at.control.isClean()) {
      int shadow = at.variables.shadowOf(step.var);
      if (shadow != Variables.NONE) {
        at.stack.assign(at.before.label(at.control.with(new Shadow(shadow))), shadow);
      }
    } else if (node instanceof FieldInsnNode access
        && (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC)) {
      new FieldAccess(at, access).read();
    } else if (node instanceof FieldInsnNode access) {
      new FieldAccess(at, access).write(method.name.equals("<init>"));
    } else if (node instanceof MethodInsnNode call) {
      weaveCall(call);
    } else if (node instanceof InvokeDynamicInsnNode call) {
      new Invocation(at, Type.getArgumentTypes(call.desc), Type.getReturnType(call.desc), false)
          .weave(false);
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      ArrayAccess.load(at, opcode);
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      ArrayAccess.store(at, opcode);
    } else if (opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || opcode == Opcodes.MULTIANEWARRAY) {
      ArrayAccess.make(at, node instanceof MultiANewArrayInsnNode many ? many.dims : 1);
    } else if (opcode == Opcodes.MONITORENTER) {
      ArrayAccess.lock(at);
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      edges.leave();
    } else if (opcode == Opcodes.ATHROW) {
      at.before.raise(at.stack.pop(1).with(at.control));
    } else if (Blocks.endsBlock(node)
        && opcode != Opcodes.GOTO
        && opcode != Opcodes.JSR
        && opcode != Opcodes.RET) {
      Shadow condition =
          at.stack.pop(opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE ? 2 : 1);
      if (control != null && block.branches()) {
        control.branch(block, condition);
      }
    } else {
      Operations.apply(node, at.stack);
    }
  }

  private void weaveVariable(VarInsnNode access) {
    int opcode = access.getOpcode();
    boolean loads = opcode <= Opcodes.ALOAD;
    // The order is int, long, float, double, reference.
    int size = 1 + (opcode - (loads ? Opcodes.ILOAD : Opcodes.ISTORE)) % 2;
    int shadow = at.variables.shadowOf(access.var);
    if (loads) {
      at.stack.push(new Shadow(shadow), size);
      return;
    }
    Shadow value = at.stack.pop(size).with(at.control);
    if (shadow != Variables.NONE && !value.is(shadow)) {
      at.stack.assign(at.before.label(value), shadow);
    }
  }

  private void weaveCall(MethodInsnNode node) {
    Invocation call =
        new Invocation(
            at,
            Invocation.argumentsOf(node),
            Type.getReturnType(node.desc),
            node.getOpcode() != Opcodes.INVOKESTATIC);
    boolean dispatches = at.rules.implicit && at.rules.dispatches(node);
    Summary summary = summaries.get(node);
    if (summary != null) {
      new SummarizedCall(at, call, summary).weave(dispatches);
    } else if (!node.name.equals("<init>") || !node.owner.equals("java/lang/Object")) {
      call.weave(dispatches);
    }
  }
}
