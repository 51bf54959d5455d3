package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Frames;
import dev.genet.internal.wire.Message;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Shows the host where each thread is. It has only names of code, and so no thread's name, which
 * the application may have made from its data.
 */
final class ThreadDump {
  private ThreadDump() {}

  static void send(Lane control) throws ChannelClosedException {
    for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
      Thread thread = each.getKey();
      Object blocker = LockSupport.getBlocker(thread);
      Message out =
          new Message(Integer.MAX_VALUE)
              .putInt(thread instanceof LaneThread ? ((LaneThread) thread).index : -1)
              .putLong(thread.getId())
              .putText(thread.getClass().getName())
              .putBoolean(thread.isDaemon())
              .putText(thread.getState().name())
              .putText(blocker == null ? null : blocker.getClass().getName());
      Frames.put(each.getValue(), out);
      if (out.labelFrom(0) == 0) {
        control.post(Signal.THREAD_DUMP, out);
      }
    }
    control.post(Signal.THREAD_DUMP, new Message(0));
  }
}
