package dev.genet.internal.host;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;

/** Finds out that an enclave has stopped answering, as under a debugger or in a frozen cgroup. */
final class Pulse {
  static final long MILLIS_BETWEEN_PINGS = 1000;

  private static final long NANOS_BETWEEN_CHECKS = 900_000_000;

  /** About five seconds. Counting checks leaves out the time for which the host itself stood. */
  private static final int MOST_SILENT_CHECKS = 5;

  private final Channel channel;
  private final ChildProcess process;
  private final Logs logs;

  private volatile boolean awaitsAnswer;
  private volatile int answers;

  private long lastCheck = System.nanoTime();
  private int answersAtLastCheck;
  private int silentChecks;

  Pulse(Channel channel, ChildProcess process, Logs logs) {
    this.channel = channel;
    this.process = process;
    this.logs = logs;
  }

  void ping() throws ChannelClosedException {
    Message ping = new Message(1).putByte(logs.flagsForPing());
    awaitsAnswer = true;
    channel.controlLane().post(Signal.PING, ping);
  }

  /** On the control lane's thread. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  void heard() {
    awaitsAnswer = false;
    answers++;
  }

  /** On the doorbell's thread, at least once a second. */
  void check() {
    long now = System.nanoTime();
    if (now - lastCheck >= NANOS_BETWEEN_CHECKS) {
      lastCheck = now;
      boolean silent = awaitsAnswer && answers == answersAtLastCheck;
      answersAtLastCheck = answers;
      silentChecks = silent ? Math.min(silentChecks + 1, MOST_SILENT_CHECKS) : 0;
      channel.setFrozen(silentChecks == MOST_SILENT_CHECKS || process.isSuspended());
    }
  }
}
