package dev.genet.internal.hadoop.wire;

/** What to add to a counter. */
public final class Count {
  public final String group;
  public final String name;
  public final long amount;

  public Count(String group, String name, long amount) {
    this.group = group;
    this.name = name;
    this.amount = amount;
  }
}
