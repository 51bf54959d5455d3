package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Asks the host to print or to log. During a call that is done by the caller's thread, which has
 * the caller's context, and may hold the lock of the host's stream.
 */
final class HostServices {
  private static volatile @Nullable Conversation consoleLane;

  /** How often the host has said that a logger's level has changed. Races may lose a count. */
  private static volatile int levelChanges;

  private HostServices() {}

  static void install(Conversation forOwnThreads) {
    consoleLane = forOwnThreads;
  }

  /** The answer is untrusted, and has at most {@code limit} bytes. */
  static Delivery ask(Signal signal, Message request, int limit) throws ChannelClosedException {
    Worker worker = Worker.currentIfAny();
    Conversation conversation =
        worker == null ? Objects.requireNonNull(consoleLane) : worker.conversation;
    synchronized (conversation) {
      conversation.unwindTo(worker == null ? 0 : worker.depth);
      return conversation.ask(signal, request, limit);
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only a difference matters.
  static void heed(int untrustedFlags) {
    if ((untrustedFlags & Flags.LEVELS_CHANGED) != 0) {
      levelChanges++;
    }
  }

  static int levelChanges() {
    return levelChanges;
  }
}
