package dev.genet.internal.enclave;

import dev.genet.internal.channel.Flags;

/**
 * Asks the host to collect garbage while new entry objects fill the heap. The host cannot feel the
 * weight of what its dropped proxies hold.
 */
final class MemoryWatch {
  /** It asks each time that this share of the heap has been newly taken. */
  private static final int STEPS = 16;

  private final Exports exports;
  private final Runtime runtime = Runtime.getRuntime();
  private volatile long exportedAtLastLook;
  private long usedAtLastRequest;

  MemoryWatch(Exports exports) {
    this.exports = exports;
  }

  int flags() {
    long exported = exports.totalExported();
    return exported == exportedAtLastLook ? 0 : look(exported);
  }

  private synchronized int look(long exported) {
    exportedAtLastLook = exported;
    long used = runtime.totalMemory() - runtime.freeMemory();
    long most = runtime.maxMemory();
    usedAtLastRequest = Math.min(usedAtLastRequest, used);
    if (used < most / 3 || used - usedAtLastRequest < most / STEPS) {
      return 0;
    }
    usedAtLastRequest = used;
    return Flags.MEMORY_LOW;
  }
}
