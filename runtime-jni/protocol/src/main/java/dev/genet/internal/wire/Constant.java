package dev.genet.internal.wire;

/** A static final field that both sides have, and whose value may cross as the other side's own. */
public final class Constant {
  public final String holder;
  public final String name;

  /** The class of its value, or a supertype of that. */
  public final String type;

  public Constant(String holder, String name, String type) {
    this.holder = holder;
    this.name = name;
    this.type = type;
  }

  @Override
  public String toString() {
    return holder + '#' + name;
  }
}
