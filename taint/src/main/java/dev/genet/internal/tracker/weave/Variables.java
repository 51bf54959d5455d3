package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The variables that weaving adds after a method's own, in this order: the thread, the labels that
 * came with the call, those of the branches, a shadow for each variable that is read, scratch space
 * for operands, and the stack's temporaries.
 */
public final class Variables {
  public static final int NONE = -1;

  final int thread;
  final int incoming;

  /** The label of the caller's branches. */
  final int inherited;

  /** That, and the labels of this method's branches that have not joined. */
  final int control;

  final int firstRegion;
  final int scratch;
  final int firstTemporary;
  private final int[] shadows;
  private final MethodNode method;
  private final Map<LabelNode, LabelNode> atNew = new HashMap<>();

  Variables(MethodNode method, boolean hasControl, int regions, int scratchSize) {
    this.method = method;
    thread = method.maxLocals;
    incoming = thread + 1;
    int next = incoming + 2;
    inherited = hasControl ? next++ : NONE;
    control = regions > 0 ? next++ : inherited;
    firstRegion = next;
    next += regions;
    shadows = new int[method.maxLocals];
    Arrays.fill(shadows, NONE);
    for (AbstractInsnNode node = method.instructions.getFirst();
        node != null;
        node = node.getNext()) {
      if (node instanceof VarInsnNode load
          && node.getOpcode() <= Opcodes.ALOAD
          && shadows[load.var] == NONE) {
        shadows[load.var] = next++;
      }
    }
    scratch = next;
    firstTemporary = scratch + scratchSize;
  }

  /** Of those that hold nothing where the stack is empty. */
  public int firstUnused() {
    return scratch;
  }

  public boolean hasControl() {
    return control != NONE;
  }

  int firstLabel() {
    return incoming + 2;
  }

  /** {@link #NONE} for a variable that nothing reads. */
  public int shadowOf(int variable) {
    return shadows[variable];
  }

  /**
   * Call it once all code is inserted. {@code temporaries} hold labels when the frame is reached.
   */
  void extend(FrameNode frame, int temporaries) {
    List<Object> locals = pointingAtNew(frame.local);
    for (int slot = Blocks.slotsOf(locals); slot < thread; slot++) {
      locals.add(Opcodes.TOP);
    }
    locals.add("java/lang/Thread");
    locals.add(Opcodes.LONG);
    int end = temporaries == 0 ? scratch : firstTemporary + temporaries;
    for (int slot = firstLabel(); slot < end; slot++) {
      locals.add(slot >= scratch && slot < firstTemporary ? Opcodes.TOP : Opcodes.INTEGER);
    }
    frame.local = locals;
    frame.stack = pointingAtNew(frame.stack);
  }

  /**
   * A frame names an uninitialized object by its {@code new}, before which there may be code now.
   */
  private List<Object> pointingAtNew(List<Object> types) {
    List<Object> moved = new ArrayList<>();
    for (Object type : types) {
      if (type instanceof LabelNode label && !atNew.containsKey(label)) {
        AbstractInsnNode node = label;
        while (node.getOpcode() != Opcodes.NEW) {
          node = node.getNext();
        }
        LabelNode exact = new LabelNode();
        method.instructions.insertBefore(node, exact);
        atNew.put(label, exact);
      }
      moved.add(type instanceof LabelNode label ? atNew.get(label) : type);
    }
    return moved;
  }
}
