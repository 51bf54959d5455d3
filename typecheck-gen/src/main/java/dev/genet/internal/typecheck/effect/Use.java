package dev.genet.internal.typecheck.effect;

/** What a method may do to an object, or to anything that the object refers to. */
public enum Use {
  READS,
  /** If this is missing, the method surely leaves the object as it is. */
  WRITES,
  /** Waits for another thread to change it. This goes by the look of the code. */
  POLLS,
  /** Synchronizes on it. */
  LOCKS,
  /**
   * Writes it under a lock, or only reads it and does that under one. For a static field, uses it
   * under the monitor of its class.
   */
  UNDER_LOCK,
  /**
   * Stores it where it may outlast the call, or gives it to unknown code. That counts as a write.
   */
  KEEPS,
  RETURNS
}
