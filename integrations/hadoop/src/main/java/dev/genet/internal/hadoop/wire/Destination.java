package dev.genet.internal.hadoop.wire;

/** Where a task's records go. A shield encrypts for each in its own way. */
public enum Destination {
  SHUFFLE,
  TEXT_FILE,
  SEQUENCE_FILE
}
