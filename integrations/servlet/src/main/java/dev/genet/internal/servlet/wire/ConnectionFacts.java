package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** What the container says of a request's connection. */
public final class ConnectionFacts {
  public final @Nullable String id;
  public final @Nullable String protocol;
  public final @Nullable String protocolId;
  public final boolean isSecure;

  public ConnectionFacts(
      @Nullable String id,
      @Nullable String protocol,
      @Nullable String protocolId,
      boolean isSecure) {
    this.id = id;
    this.protocol = protocol;
    this.protocolId = protocolId;
    this.isSecure = isSecure;
  }
}
