package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A {@link Feed} for as long as it serves the calls of a thread. */
final class Feeding {
  private static final ThreadLocal<Feeding> CURRENT = new ThreadLocal<>();
  private static final Message NOTHING = new Message(0);

  private final Feed feed;
  private @Nullable Throwable failure;

  private Feeding(Feed feed) {
    this.feed = feed;
  }

  static <T extends @Nullable Object> T during(Feed feed, Callable<T> call) throws Exception {
    Feeding outer = CURRENT.get();
    Feeding feeding = new Feeding(feed);
    CURRENT.set(feeding);
    T result;
    try {
      result = call.call();
    } catch (Exception | Error e) {
      feeding.throwIfFailed();
      throw e;
    } finally {
      if (outer == null) {
        CURRENT.remove();
      } else {
        CURRENT.set(outer);
      }
    }
    feeding.throwIfFailed();
    return result;
  }

  static void serve(Delivery batch, Conversation conversation) throws ChannelClosedException {
    Feeding feeding = CURRENT.get();
    Message answer = feeding == null ? null : feeding.answerTo(batch);
    if (batch.signal != Signal.BATCH) {
      Signal signal = answer == null ? Signal.FAILED : Signal.ANSWER;
      conversation.lane.send(signal, 0, answer == null ? NOTHING : answer, conversation.interrupts);
    }
    if (feeding != null && answer != null && batch.signal == Signal.BATCH_THEN_NEXT) {
      feeding.readAhead();
    }
  }

  private @Nullable Message answerTo(Delivery batch) {
    try {
      if (failure == null) {
        feed.take(batch.detach().cursor());
        return batch.signal == Signal.BATCH_THEN_NEXT ? feed.next() : NOTHING;
      }
    } catch (Exception | Error e) {
      failure = e;
    }
    return null;
  }

  private void readAhead() {
    try {
      feed.readAhead();
    } catch (Exception | Error e) {
      failure = e;
    }
  }

  private void throwIfFailed() throws Exception {
    if (failure instanceof Error) {
      throw (Error) failure;
    } else if (failure != null) {
      throw (Exception) failure;
    }
  }
}
