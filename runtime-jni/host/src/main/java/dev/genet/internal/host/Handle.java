package dev.genet.internal.host;

import org.jspecify.annotations.Nullable;

/** A proxy's tie to its entry object. */
public final class Handle {
  final Connection connection;
  final long number;
  volatile Adapted.@Nullable Birth birth;

  Handle(Connection connection, long number) {
    this.connection = connection;
    this.number = number;
  }
}
