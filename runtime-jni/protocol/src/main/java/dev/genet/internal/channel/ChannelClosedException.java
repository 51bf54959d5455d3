package dev.genet.internal.channel;

/** The other side is gone, or has broken the channel's rules. */
public final class ChannelClosedException extends Exception {
  private static final long serialVersionUID = 1L;

  public ChannelClosedException(String reason) {
    super(reason);
  }
}
