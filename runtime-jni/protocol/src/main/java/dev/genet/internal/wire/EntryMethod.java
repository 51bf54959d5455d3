package dev.genet.internal.wire;

/** A constructor or method that the host may call, or a method of a callback. */
public final class EntryMethod {
  /** A virtual call's first argument is its receiver. */
  public enum Kind {
    CONSTRUCTOR,
    STATIC,
    VIRTUAL
  }

  /** The binary name of the entry class, which may have inherited the method. */
  public final String owner;

  public final String name;
  public final String descriptor;
  public final Kind kind;

  public EntryMethod(String owner, String name, String descriptor, Kind kind) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.kind = kind;
  }

  /** Whether a call has nothing to pass but perhaps its receiver. */
  public boolean isBare() {
    return kind != Kind.CONSTRUCTOR && descriptor.charAt(1) == ')';
  }

  void write(Message out) {
    out.putText(owner).putText(name).putText(descriptor).putByte(kind.ordinal());
  }

  static EntryMethod read(Cursor in) {
    return new EntryMethod(in.getText(), in.getText(), in.getText(), Kind.values()[in.getByte()]);
  }

  @Override
  public String toString() {
    return owner + '#' + name;
  }
}
