package dev.genet.internal.host;

import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.LogRequest;
import dev.genet.internal.wire.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Serves an enclave's {@link LogRequest}s, and notices when the levels that it knows change. No
 * logging API announces that, so they are compared before each call, and each second.
 */
final class Logs {
  /** Only the first loggers are compared before each call, which bounds what that costs. */
  private static final int MOST_PER_CALL = 128;

  private final @Nullable ClassLoader loader;
  private final Map<String, LogBridge> bridges = new ConcurrentHashMap<>();

  /** By number. The first {@link #count} exist. */
  private volatile Opened[] opened = new Opened[1];

  private volatile int count;
  private volatile int changes;
  private int changesAtLastPing;

  private static final class Opened {
    final LogBridge.Sink sink;
    volatile int threshold;

    Opened(LogBridge.Sink sink) {
      this.sink = sink;
      threshold = sink.threshold();
    }
  }

  Logs(@Nullable ClassLoader loader) {
    this.loader = loader;
  }

  /** For the next call or answer on a lane. */
  int flagsFor(Conversation conversation) {
    if (count == 0) {
      return 0;
    }
    int now = compare(MOST_PER_CALL);
    boolean isNews = now != conversation.levelChanges;
    conversation.levelChanges = now;
    return isNews ? Flags.LEVELS_CHANGED : 0;
  }

  /** For the enclave's threads that are in no call, or in a long one. */
  int flagsForPing() {
    int now = compare(Integer.MAX_VALUE);
    boolean isNews = now != changesAtLastPing;
    changesAtLastPing = now;
    return isNews ? Flags.LEVELS_CHANGED : 0;
  }

  /** Throws what the host's logging throws. */
  Message serve(Cursor in) {
    Message answer = new Message(Integer.MAX_VALUE);
    int kind = in.getByte();
    if (kind == LogRequest.WRITE) {
      opened[in.getCount()].sink.write(new LogEvent(in, loader));
    } else if (kind == LogRequest.THRESHOLDS) {
      int unused = compare(Integer.MAX_VALUE);
      for (int number = 0; number < count; number++) {
        answer.putInt(opened[number].threshold);
      }
    } else if (kind == LogRequest.OPEN) {
      Opened logger = new Opened(bridgeOf(in.getText()).open(in.getText()));
      answer.putInt(enter(logger)).putInt(logger.threshold);
    } else {
      serveContext(kind, bridgeOf(in.getText()), in, answer);
    }
    return answer;
  }

  private static void serveContext(int kind, LogBridge api, Cursor in, Message answer) {
    if (kind == LogRequest.PUT) {
      api.put(in.getText(), in.getOptionalText());
    } else if (kind == LogRequest.REMOVE) {
      api.remove(in.getText());
    } else if (kind == LogRequest.CLEAR) {
      api.clear();
    } else if (kind == LogRequest.RESTACK) {
      api.restack(in.getCount(), in.getOptionalText());
    } else {
      Map<String, String> values = api.values();
      answer.putCount(values.size());
      values.forEach((key, value) -> answer.putText(key).putText(value));
      List<String> stack = api.stack();
      answer.putCount(stack.size());
      stack.forEach(answer::putText);
    }
  }

  private synchronized int enter(Opened logger) {
    int number = count;
    Opened[] all = number < opened.length ? opened : Arrays.copyOf(opened, 2 * number);
    all[number] = logger;
    opened = all;
    count = number + 1;
    return number;
  }

  /** Returns how often a level has changed so far. */
  private int compare(int most) {
    int end = Math.min(most, count);
    Opened[] all = opened;
    for (int number = 0; number < end; number++) {
      if (all[number].sink.threshold() != all[number].threshold) {
        note(all[number]);
      }
    }
    return changes;
  }

  /** Counts first, so that a thread which sees the new level also sees the count. */
  private synchronized void note(Opened logger) {
    changes = changes + 1;
    logger.threshold = logger.sink.threshold();
  }

  private LogBridge bridgeOf(String api) {
    if (api.equals(LogRequest.JAVA_LOGGING)) {
      return JavaLoggingSink::new;
    } else if (api.equals(LogRequest.SYSTEM_LOGGER)) {
      return SystemLoggerSink::open;
    }
    return bridges.computeIfAbsent(api, this::loadBridge);
  }

  private LogBridge loadBridge(String api) {
    try {
      return Class.forName("dev.genet.internal.logging." + api + ".host.Bridge", true, loader)
          .asSubclass(LogBridge.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
