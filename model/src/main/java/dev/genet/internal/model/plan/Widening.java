package dev.genet.internal.model.plan;

/** Why a path permits whatever its declared type does, and not just what was seen to flow there. */
public enum Widening {
  NO_MAIN_CLASS("there is no MainClass"),
  UNSEEN_CALLER("a framework or reflection may call the method"),
  REFLECTION("the value may come from reflection, deserialization or the JDK"),
  LARGE_PROGRAM(
      "the value may come from reflection, or from code too far from the application to be analysed"),
  JDK("the value may come from the JDK"),
  THROWN("the analysis does not follow exceptions"),
  ALLOW_RULE("an Allow rule permits what holds it"),
  TOO_MANY_STATES("the profile would be too large");

  private final String reason;

  Widening(String reason) {
    this.reason = reason;
  }

  @Override
  public String toString() {
    return reason;
  }
}
