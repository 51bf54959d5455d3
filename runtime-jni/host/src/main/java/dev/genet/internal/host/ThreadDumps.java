package dev.genet.internal.host;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Frames;
import dev.genet.internal.wire.Message;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Asks an enclave for its threads, and prints them much as {@code jstack} does. */
final class ThreadDumps {
  private static final long SECONDS_OF_PATIENCE = 10;

  private final Channel channel;
  private final LanePool lanes;

  /** Only the control lane's thread uses it. By the threads' numbers. */
  private final SortedMap<Long, String> threads = new TreeMap<>();

  private final BlockingQueue<String> finished = new LinkedBlockingQueue<>();

  ThreadDumps(Channel channel, LanePool lanes) {
    this.channel = channel;
    this.lanes = lanes;
  }

  /** Null if none comes. */
  synchronized @Nullable String take() {
    try {
      finished.clear();
      channel.controlLane().post(Signal.THREAD_DUMP, new Message(0));
      return finished.poll(SECONDS_OF_PATIENCE, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    } catch (ChannelClosedException ended) {
      return null;
    }
  }

  void heard(Cursor in) {
    if (in.remaining() == 0) {
      finished.add(String.join("\n", threads.values()));
      threads.clear();
      return;
    }
    Thread partner = lanes.ownerOf(in.getInt());
    long number = in.getLong();
    String type = in.getText();
    StringBuilder text =
        new StringBuilder("\"")
            .append(partner == null ? type : "partner of " + partner.getName())
            .append("\" #")
            .append(number)
            .append(in.getBoolean() ? " daemon" : "")
            .append("\n   java.lang.Thread.State: ")
            .append(in.getText());
    String blocker = in.getOptionalText();
    text.append(blocker == null ? "" : " (parking, for a " + blocker + ")").append('\n');
    for (StackTraceElement frame : Frames.get(in)) {
      text.append("\tat ").append(frame).append('\n');
    }
    threads.put(number, text.toString());
  }
}
