package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method's control flow graph. */
final class Blocks {
  final List<Block> all = new ArrayList<>();
  final Map<FrameNode, Block> byFrame = new LinkedHashMap<>();
  private final Map<LabelNode, Block> byLabel = new HashMap<>();

  Blocks(MethodNode method) {
    Set<LabelNode> targets = new HashSet<>();
    for (AbstractInsnNode node = method.instructions.getFirst();
        node != null;
        node = node.getNext()) {
      targets.addAll(targetsOf(node));
    }
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      targets.add(range.handler);
    }
    split(method, targets);
    for (Block block : all) {
      for (LabelNode target : targetsOf(block.last())) {
        block.successors.add(at(target));
      }
      if (fallsThrough(block.last()) && block.number + 1 < all.size()) {
        block.successors.add(all.get(block.number + 1));
      }
    }
    for (Iterator<TryCatchBlockNode> ranges = method.tryCatchBlocks.iterator();
        ranges.hasNext(); ) {
      TryCatchBlockNode range = ranges.next();
      at(range.handler).covered.add(at(range.start));
      // javac lets a finally cover its own first store. C1 gives up once there is a call too.
      boolean coversItself = range.end != range.handler && coversOwnStore(range);
      if (coversItself && at(range.start) == at(range.handler)) {
        ranges.remove();
      } else if (coversItself && at(range.start).number < at(range.handler).number) {
        range.end = range.handler;
      }
    }
  }

  static int slotsOf(List<Object> types) {
    int slots = 0;
    for (Object type : types) {
      slots += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
    }
    return slots;
  }

  static boolean endsBlock(AbstractInsnNode node) {
    return node instanceof JumpInsnNode || !fallsThrough(node);
  }

  private boolean coversOwnStore(TryCatchBlockNode range) {
    AbstractInsnNode first = at(range.handler).instructions.get(0);
    return first.getOpcode() == Opcodes.ASTORE && first.getNext() == range.end;
  }

  private void split(MethodNode method, Set<LabelNode> targets) {
    List<AbstractInsnNode> pending = new ArrayList<>();
    boolean begins = true;
    for (AbstractInsnNode node = method.instructions.getFirst();
        node != null;
        node = node.getNext()) {
      if (node.getOpcode() < 0) {
        begins |=
            node instanceof FrameNode
                || (node instanceof LabelNode label && targets.contains(label));
        pending.add(node);
        continue;
      } else if (begins) {
        all.add(new Block(all.size()));
      }
      Block block = all.get(all.size() - 1);
      for (AbstractInsnNode marker : pending) {
        if (marker instanceof LabelNode label) {
          byLabel.put(label, block);
        } else if (marker instanceof FrameNode frame) {
          byFrame.put(frame, block);
          block.depth = slotsOf(frame.stack);
        }
      }
      pending.clear();
      block.instructions.add(node);
      begins = endsBlock(node);
    }
  }

  private Block at(LabelNode label) {
    return Objects.requireNonNull(byLabel.get(label));
  }

  private static List<LabelNode> targetsOf(AbstractInsnNode node) {
    List<LabelNode> targets = new ArrayList<>(0);
    if (node instanceof JumpInsnNode jump) {
      targets.add(jump.label);
    } else if (node instanceof TableSwitchInsnNode table) {
      targets.addAll(table.labels);
      targets.add(table.dflt);
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      targets.addAll(lookup.labels);
      targets.add(lookup.dflt);
    }
    return targets;
  }

  private static boolean fallsThrough(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    return opcode != Opcodes.GOTO
        && opcode != Opcodes.ATHROW
        && (opcode < Opcodes.RET || opcode > Opcodes.RETURN);
  }
}
