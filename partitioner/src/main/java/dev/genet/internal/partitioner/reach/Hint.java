package dev.genet.internal.partitioner.reach;

/**
 * Keeps what the enclave's lookups may find where the build cannot work out their names. Hints join
 * the analysis only once the entry methods, the callbacks and the input profiles are settled, so
 * they cannot change those.
 */
public interface Hint {
  Plugin pluginFor(Solver solver, Lookups lookups);
}
