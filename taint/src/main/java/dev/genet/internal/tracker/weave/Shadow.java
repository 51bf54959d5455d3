package dev.genet.internal.tracker.weave;

import java.util.Arrays;

/** A value's label as the weaver knows it: the union of some variables. */
final class Shadow {
  static final Shadow CLEAN = new Shadow();

  final int[] variables;

  /** The value is a new array that nothing else refers to, and that holds no label. */
  boolean fresh;

  Shadow(int... variables) {
    this.variables = variables;
  }

  boolean isClean() {
    return variables.length == 0;
  }

  boolean uses(int variable) {
    for (int own : variables) {
      if (own == variable) {
        return true;
      }
    }
    return false;
  }

  boolean is(int variable) {
    return variables.length == 1 && variables[0] == variable;
  }

  Shadow with(Shadow other) {
    int[] all = Arrays.copyOf(variables, variables.length + other.variables.length);
    int count = variables.length;
    for (int variable : other.variables) {
      if (!uses(variable)) {
        all[count++] = variable;
      }
    }
    return count == 0 ? CLEAN : new Shadow(Arrays.copyOf(all, count));
  }
}
