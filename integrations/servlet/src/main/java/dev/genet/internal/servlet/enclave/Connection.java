package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletConnection;
import org.jspecify.annotations.Nullable;

/** What the container says of a request's connection. */
final class Connection implements ServletConnection {
  private final Row description;

  private Connection(Row description) {
    this.description = description;
  }

  /** Keeps the interface, which javax.servlet lacks, out of its caller's verification. */
  static ServletConnection of(Row description) {
    return new Connection(description);
  }

  @Override
  public @Nullable String getConnectionId() {
    return description.optionalText(0);
  }

  @Override
  public @Nullable String getProtocol() {
    return description.optionalText(1);
  }

  @Override
  public @Nullable String getProtocolConnectionId() {
    return description.optionalText(2);
  }

  @Override
  public boolean isSecure() {
    return description.flag(3);
  }
}
