package dev.genet.internal.channel;

import dev.genet.internal.wire.Message;

/** The handles in one message, which this side has counted as sent while it encoded that. */
public interface SentHandles {
  /** The number of each, as a long, as often as it was counted. It must not be empty. */
  Message announcement();

  /** Takes the counts back, since the other side never heard of them. */
  void cancel();
}
