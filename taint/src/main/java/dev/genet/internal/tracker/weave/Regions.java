package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** For implicit flows: the code that each branch or handler governs, up to where its paths join. */
final class Regions {
  /** All that ends at one join. */
  static final class Region {
    final int number;
    final BitSet blocks = new BitSet();

    /** The variables that any path through it assigns, taken or not. */
    final BitSet assigned = new BitSet();

    /** From here up, the stack at the join was made within the region. */
    int depth = Integer.MAX_VALUE;

    Region(int number) {
      this.number = number;
    }
  }

  final List<Region> all = new ArrayList<>();
  private final PostDominators dominators;
  private final @Nullable Region[] byJoin;
  private final @Nullable Region[] byBranch;
  private final @Nullable Region[] byHandler;

  Regions(List<Block> blocks) {
    dominators = new PostDominators(blocks);
    byJoin = new Region[blocks.size() + 1];
    byBranch = new Region[blocks.size()];
    byHandler = new Region[blocks.size()];
    for (Block block : blocks) {
      if (block.branches()) {
        byBranch[block.number] = extend(dominators.after(block), block.successors);
      }
      if (block.isHandler()) {
        int join = dominators.after(block);
        for (Block start : block.covered) {
          join = dominators.common(join, start);
        }
        byHandler[block.number] = extend(join, List.of(block));
      }
    }
  }

  @Nullable Region endingAt(Block block) {
    return byJoin[block.number];
  }

  Region ofBranch(Block block) {
    return Objects.requireNonNull(byBranch[block.number]);
  }

  Region ofHandler(Block block) {
    return Objects.requireNonNull(byHandler[block.number]);
  }

  private Region extend(int join, List<Block> starts) {
    Region region = byJoin[join];
    if (region == null) {
      region = new Region(all.size());
      byJoin[join] = region;
      all.add(region);
    }
    List<Block> due = new ArrayList<>(starts);
    while (!due.isEmpty()) {
      Block block = due.remove(due.size() - 1);
      if (block.number != join && !region.blocks.get(block.number)) {
        region.blocks.set(block.number);
        due.addAll(block.successors);
        if (join != dominators.exit && dominators.leadsOut(block)) {
          noteAssigned(block, region.assigned);
        }
      }
    }
    return region;
  }

  private static void noteAssigned(Block block, BitSet assigned) {
    for (AbstractInsnNode node : block.instructions) {
      if (node instanceof IincInsnNode step) {
        assigned.set(step.var);
      } else if (node instanceof VarInsnNode store
          && node.getOpcode() >= Opcodes.ISTORE
          && node.getOpcode() <= Opcodes.ASTORE) {
        assigned.set(store.var);
      }
    }
  }
}
