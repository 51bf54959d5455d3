package dev.genet.internal.tracker.weave;

import org.objectweb.asm.Opcodes;

/** Keeps the label of the branches up to date, as regions begin and end. */
final class Control {
  private final Weaving at;
  private final Regions regions;

  Control(Weaving at, Regions regions) {
    this.at = at;
    this.regions = regions;
  }

  void branch(Block block, Shadow condition) {
    Regions.Region region = regions.ofBranch(block);
    region.depth = Math.min(region.depth, at.stack.depth());
    begin(region, condition);
  }

  void handle(Block handler, Shadow thrown) {
    Regions.Region region = regions.ofHandler(handler);
    region.depth = 0;
    begin(region, thrown.with(at.control));
  }

  /** What any path could have assigned depends on the condition, also if another path ran. */
  void join(Block block) {
    Regions.Region region = regions.endingAt(block);
    if (region == null) {
      return;
    }
    Shadow ended = new Shadow(variableOf(region));
    for (int local = region.assigned.nextSetBit(0);
        local >= 0;
        local = region.assigned.nextSetBit(local + 1)) {
      int shadow = at.variables.shadowOf(local);
      if (shadow != Variables.NONE) {
        at.before.label(ended.with(new Shadow(shadow))).storeLabel(shadow);
      }
    }
    at.stack.addFrom(region.depth, ended);
    at.stack.assign(at.before.op(Opcodes.ICONST_0), variableOf(region));
    Shadow open = new Shadow(at.variables.inherited);
    for (Regions.Region other : regions.all) {
      if (other.blocks.get(block.number)) {
        open = open.with(new Shadow(variableOf(other)));
      }
    }
    at.before.label(open).storeLabel(at.variables.control);
  }

  private void begin(Regions.Region region, Shadow condition) {
    if (!condition.isClean()) {
      int variable = variableOf(region);
      at.before.label(condition.with(new Shadow(variable))).op(Opcodes.DUP).storeLabel(variable);
      at.before.or(at.control).storeLabel(at.variables.control);
    }
  }

  private int variableOf(Regions.Region region) {
    return at.variables.firstRegion + region.number;
  }
}
