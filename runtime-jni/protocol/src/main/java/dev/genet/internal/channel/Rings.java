package dev.genet.internal.channel;

/** The shared rings, in C. One thread at a time may read a lane, and one may write it. */
final class Rings {
  private Rings() {}

  /**
   * Returns the address of this side's state, or 0 if the memory cannot be mapped. Under Gramine
   * the two sides share no futexes, and the enclave accesses the memory only as SGX requires.
   */
  static native long map(int memory, int bellOut, int lanes, boolean host, boolean underGramine);

  static native void unmap(long address);

  /**
   * Copies out what has arrived, waiting briefly if nothing has. Returns the count; or 0, and then
   * the other side rings bell {@code 2 * lane} when there is more; or -1 if the ring is corrupt.
   * That bell also rings at the first write to a ring that nobody has read yet. Without {@code
   * naps}, it only spins, and never sleeps.
   */
  static native int read(long address, int lane, byte[] target, int offset, int room, boolean naps);

  /**
   * Like {@link #read}, for space. Its bell is {@code 2 * lane + 1}. Without {@code wakes}, the
   * reader may sleep on until the next write.
   */
  static native int write(
      long address, int lane, byte[] source, int offset, int length, boolean naps, boolean wakes);

  /**
   * Sleeps until a bell rings and returns its number, or -1 once the other side is gone. After
   * {@code millis}, unless that is 0, it returns a number that no lane has.
   */
  static native int awaitBell(long address, int bellIn, int millis);

  /** On the host: ends the present or the next {@link #awaitBell} as its time would. */
  static native void nudge(long address);
}
