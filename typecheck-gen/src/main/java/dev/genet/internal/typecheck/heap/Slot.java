package dev.genet.internal.typecheck.heap;

/** The fields that the model of the JDK gives to objects. */
public enum Slot {
  /** The elements, keys and values of an array or container, or the state of a JDK object. */
  CONTENTS,
  /** What a view or a buffer reads and writes through. */
  BACKING,
  /** The functions that a JDK object may call later. */
  FUNCTIONS,
  MONITOR
}
