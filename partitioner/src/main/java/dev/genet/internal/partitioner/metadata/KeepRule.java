package dev.genet.internal.partitioner.metadata;

/** One statement of metadata. */
interface KeepRule {
  /** Keeps what its conditions allow so far. It is asked again when more code is reached. */
  void apply(Scope scope);
}
