package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.List;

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

  /** How many of its parameters are primitives. */
  public final int primitives;

  public final boolean takesReferences;
  public final boolean returnsPrimitive;

  private final String member;

  public EntryMethod(String owner, String name, String descriptor, Kind kind) {
    this.owner = owner;
    this.name = name;
    member = owner + '#' + name;
    this.descriptor = descriptor;
    this.kind = kind;
    int found = 0;
    boolean references = false;
    int start = 1;
    for (int end; descriptor.charAt(start) != ')'; start = end) {
      end = endOfType(descriptor, start);
      found += end - start == 1 ? 1 : 0;
      references |= end - start > 1;
    }
    primitives = found;
    takesReferences = references;
    returnsPrimitive = descriptor.length() == start + 2 && descriptor.charAt(start + 1) != 'V';
  }

  /** Appends the primitive arguments of a call. */
  public void putBits(long[] bits, Message out) {
    for (int i = 0; i < primitives; i++) {
      out.putLong(bits[i]);
    }
  }

  /** Reads them, into an array that also has room for a primitive result. */
  public long[] getBits(Cursor untrusted) {
    long[] bits =
        primitives > 0 || returnsPrimitive ? new long[Math.max(1, primitives)] : Operands.NO_BITS;
    for (int i = 0; i < primitives; i++) {
      bits[i] = untrusted.getLong();
    }
    return bits;
  }

  /** Which of its parameters is the primitive one of this index. */
  public int parameterOf(int primitive) {
    int parameter = 0;
    for (int start = 1, left = primitive, end; ; start = end, parameter++) {
      end = endOfType(descriptor, start);
      if (end - start == 1 && left-- == 0) {
        return parameter;
      }
    }
  }

  public boolean isEquals() {
    return name.equals("equals") && descriptor.equals("(Ljava/lang/Object;)Z");
  }

  static int endOfType(String descriptor, int start) {
    int element = start;
    while (descriptor.charAt(element) == '[') {
      element++;
    }
    return 1 + (descriptor.charAt(element) == 'L' ? descriptor.indexOf(';', element) : element);
  }

  void write(Message out) {
    out.putText(owner).putText(name).putText(descriptor).putByte(kind.ordinal());
  }

  static List<EntryMethod> readAll(Cursor in) {
    List<EntryMethod> methods = new ArrayList<>();
    for (int left = in.getLength(); left > 0; left--) {
      methods.add(
          new EntryMethod(in.getText(), in.getText(), in.getText(), Kind.values()[in.getByte()]));
    }
    return methods;
  }

  @Override
  public String toString() {
    return member;
  }
}
