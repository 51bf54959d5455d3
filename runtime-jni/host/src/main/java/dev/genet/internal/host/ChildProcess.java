package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.wire.Backend;
import java.io.IOException;

/** The enclave's process, and the host's ends of its descriptors. */
final class ChildProcess {
  private static final int SIGABRT = 6;
  private static final int SIGKILL = 9;
  private static final int SIGSEGV = 11;

  /** Gramine exits with this plus the signal that ended its program. */
  private static final int GRAMINES_SIGNALS = 128;

  private final boolean underGramine;
  private final int pid;
  final int memory;
  final int bellIn;
  final int bellOut;
  private final int lastWords;
  private boolean reaped;

  ChildProcess(EnclaveFolder folder) throws IOException {
    StringBuilder words = new StringBuilder();
    for (Object word : Launch.commandFor(folder)) {
      words.append(word).append('\0');
    }
    underGramine = folder.backend != Backend.PROCESS;
    int[] result = new int[5];
    spawn(
        folder.launcher,
        words.toString().getBytes(System.getProperty("sun.jnu.encoding", "UTF-8")),
        underGramine,
        result);
    pid = result[0];
    memory = result[1];
    bellIn = result[2];
    bellOut = result[3];
    lastWords = result[4];
  }

  synchronized void kill() {
    // Once reaped, the number may belong to someone else's process.
    if (!reaped) {
      kill(pid);
    }
  }

  /** Whether a signal has stopped it. */
  synchronized boolean isSuspended() {
    return !reaped && isStopped(pid);
  }

  /** Call once, when the process has hung up. Frees all descriptors and says why it ended. */
  synchronized String finish() {
    int status = reap(pid);
    reaped = true;
    byte[] words = new byte[4096];
    int length = read(lastWords, words);
    for (int descriptor : new int[] {memory, bellIn, bellOut, lastWords}) {
      close(descriptor);
    }
    if (length > 0) {
      return new String(words, 0, length, UTF_8);
    }
    return status < 0
        ? "Its process was killed by signal "
            + -status
            + nameOf(-status)
            + "."
            + meaningOf(-status)
            + " [GEN652]"
        : "Its process exited with status "
            + status
            + "."
            + (underGramine ? meaningOf(status - GRAMINES_SIGNALS) : "")
            + " [GEN652]";
  }

  private static String nameOf(int signal) {
    String[] names =
        "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM".split(" ", -1);
    return signal <= names.length ? " (SIG" + names[signal - 1] + ")" : "";
  }

  private static String meaningOf(int signal) {
    switch (signal) {
      case SIGABRT:
      case SIGSEGV:
        return " Native code in it aborted, or overran its stack. Look for the fault by running the"
            + " program unpartitioned.";
      case SIGKILL:
        return " If nobody sent that, the system ran out of memory: give it more, or lower"
            + " <Jvm heap=\"...\"/> in genet.xml.";
      default:
        return "";
    }
  }

  private static native void spawn(
      byte[] launcher, byte[] zeroTerminatedArguments, boolean forGramine, int[] result)
      throws IOException;

  /** Returns the exit status, or the negated signal. */
  private static native int reap(int pid);

  private static native void kill(int pid);

  private static native boolean isStopped(int pid);

  private static native int read(int descriptor, byte[] target);

  private static native void close(int descriptor);
}
