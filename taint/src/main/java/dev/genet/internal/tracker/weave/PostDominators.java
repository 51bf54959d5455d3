package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where paths meet again, by the iteration of Cooper, Harvey and Kennedy. Paths that can only throw
 * are left out: otherwise all that follows a check of a secret would depend on it.
 */
final class PostDominators {
  private static final int NONE = -1;

  /** The number that stands for leaving the method. */
  final int exit;

  private final List<List<Integer>> predecessors = new ArrayList<>();
  private final int[] nearest;
  private final int[] rank;

  PostDominators(List<Block> blocks) {
    exit = blocks.size();
    nearest = new int[exit + 1];
    rank = new int[exit + 1];
    for (int i = 0; i <= exit; i++) {
      predecessors.add(new ArrayList<>(2));
    }
    boolean[] leaves = new boolean[exit];
    for (Block block : blocks) {
      for (Block next : block.successors) {
        predecessors.get(next.number).add(block.number);
      }
      leaves[block.number] = block.returns();
    }
    List<Integer> order = orderFrom(leaves);
    // Each round of an endless loop counts as a way out.
    boolean endless = false;
    for (Block block : blocks) {
      for (Block next : block.successors) {
        if (rank[block.number] == NONE && next.number <= block.number) {
          leaves[block.number] = true;
          endless = true;
        }
      }
    }
    solve(blocks, leaves, endless ? orderFrom(leaves) : order);
  }

  boolean leadsOut(Block block) {
    return rank[block.number] != NONE;
  }

  int after(Block block) {
    return leadsOut(block) ? nearest[block.number] : exit;
  }

  /** The first block that every path from either passes. */
  int common(int one, Block other) {
    return leadsOut(other) ? meet(one, other.number) : one;
  }

  private void solve(List<Block> blocks, boolean[] leaves, List<Integer> order) {
    Arrays.fill(nearest, NONE);
    nearest[exit] = exit;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = order.size() - 2; i >= 0; i--) {
        Block block = blocks.get(order.get(i));
        int found = leaves[block.number] ? exit : NONE;
        for (Block next : block.successors) {
          if (nearest[next.number] != NONE) {
            found = found == NONE ? next.number : meet(found, next.number);
          }
        }
        changed |= nearest[block.number] != found;
        nearest[block.number] = found;
      }
    }
  }

  private int meet(int one, int other) {
    int left = one;
    int right = other;
    while (left != right) {
      if (rank[left] < rank[right]) {
        left = nearest[left];
      } else {
        right = nearest[right];
      }
    }
    return left;
  }

  /** Ranks the blocks in the post-order of a search backwards from the exit. */
  private List<Integer> orderFrom(boolean[] leaves) {
    predecessors.get(exit).clear();
    for (int i = 0; i < exit; i++) {
      if (leaves[i]) {
        predecessors.get(exit).add(i);
      }
    }
    Arrays.fill(rank, NONE);
    List<Integer> order = new ArrayList<>();
    int[] path = new int[exit + 1];
    int[] visited = new int[exit + 1];
    boolean[] seen = new boolean[exit + 1];
    path[0] = exit;
    for (int top = 0; top >= 0; ) {
      int node = path[top];
      if (visited[node] == predecessors.get(node).size()) {
        rank[node] = order.size();
        order.add(node);
        top--;
        continue;
      }
      int previous = predecessors.get(node).get(visited[node]++);
      if (!seen[previous]) {
        seen[previous] = true;
        path[++top] = previous;
      }
    }
    return order;
  }
}
