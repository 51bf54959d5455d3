package dev.genet.internal.host;

/** A proxy's tie to its entry object. */
public final class Handle {
  final Connection connection;
  final long number;

  Handle(Connection connection, long number) {
    this.connection = connection;
    this.number = number;
  }
}
