package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.ConnectionFacts;
import jakarta.servlet.ServletConnection;
import org.jspecify.annotations.Nullable;

/** What the container says of a request's connection. */
final class Connection implements ServletConnection {
  private final ConnectionFacts description;

  private Connection(ConnectionFacts description) {
    this.description = description;
  }

  /** Keeps the interface, which javax.servlet lacks, out of its caller's verification. */
  static ServletConnection of(ConnectionFacts description) {
    return new Connection(description);
  }

  @Override
  public @Nullable String getConnectionId() {
    return description.id;
  }

  @Override
  public @Nullable String getProtocol() {
    return description.protocol;
  }

  @Override
  public @Nullable String getProtocolConnectionId() {
    return description.protocolId;
  }

  @Override
  public boolean isSecure() {
    return description.isSecure;
  }
}
