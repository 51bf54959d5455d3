package dev.genet.internal.servlet.wire;

/** A request's parameter. */
public final class Parameter {
  public final String name;
  public final String[] values;

  public Parameter(String name, String[] values) {
    this.name = name;
    this.values = values;
  }
}
