package dev.genet.internal.tracker.weave;

/** The state of weaving one method, and the code to put around its current instruction. */
final class Weaving {
  final Rules rules;
  final Treatment treatment;
  final Variables variables;
  final ShadowStack stack;
  final Code before;
  final Code after;

  /** The label of the branches under which the instruction runs. */
  final Shadow control;

  Weaving(Rules rules, Treatment treatment, Variables variables) {
    this.rules = rules;
    this.treatment = treatment;
    this.variables = variables;
    stack = new ShadowStack(variables.firstTemporary);
    before = new Code(variables.thread);
    after = new Code(variables.thread);
    control = variables.control == Variables.NONE ? Shadow.CLEAN : new Shadow(variables.control);
  }
}
