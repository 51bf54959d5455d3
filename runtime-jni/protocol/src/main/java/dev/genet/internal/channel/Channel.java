package dev.genet.internal.channel;

import dev.genet.internal.wire.Backend;
import java.io.IOException;

/**
 * One side of the shared memory: a lane for each enclave thread, one for control and one for the
 * output of the enclave's other threads. A lane has its own rings, so a call never waits for
 * another's frames.
 */
public final class Channel {
  private static final int SERVICE_LANES = 2;

  /** An exiting HotSpot waits up to 300 ms for any thread that stays in native code. */
  private static final int HOSTS_MILLIS_IN_NATIVE_CODE = 50;

  private final long address;
  private final int bellIn;
  private final int millisPerWait;
  private final Lane[] lanes;

  /** The native library must be loaded. */
  public Channel(int memory, int bellIn, int bellOut, int threads, boolean host, Backend backend)
      throws IOException {
    this.bellIn = bellIn;
    millisPerWait = host ? HOSTS_MILLIS_IN_NATIVE_CODE : 0;
    lanes = new Lane[threads + SERVICE_LANES];
    address = Rings.map(memory, bellOut, lanes.length, host, backend != Backend.PROCESS);
    if (address == 0) {
      throw new IOException("the shared memory cannot be mapped");
    }
    for (int number = 0; number < lanes.length; number++) {
      lanes[number] = new Lane(address, number);
    }
  }

  public Lane callLane(int thread) {
    return lanes[thread];
  }

  public Lane controlLane() {
    return lanes[lanes.length - 1];
  }

  public Lane consoleLane() {
    return lanes[lanes.length - 2];
  }

  /**
   * Wakes sleeping threads as their bells ring, and returns when the other side is gone. On the
   * host it runs {@code chore}, which must not block, at least 20 times a second.
   */
  public void answerBells(Runnable chore) {
    int bell;
    while ((bell = Rings.awaitBell(bellIn, millisPerWait)) >= 0) {
      if (bell / 2 < lanes.length) {
        lanes[bell / 2].wake(bell % 2 == 1);
      }
      chore.run();
    }
  }

  /** Fails every present and future wait, and frees the memory. Call it once. */
  public void close() {
    for (Lane lane : lanes) {
      lane.close();
    }
    Rings.unmap(address);
  }
}
