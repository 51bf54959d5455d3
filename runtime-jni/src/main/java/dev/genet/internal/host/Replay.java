package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Runs the callbacks of one call on the host, in the order in which the enclave made them. */
final class Replay {
  private final Connection connection;
  private final @Nullable Object[] arguments;
  private @Nullable Throwable failure;

  Replay(Connection connection, @Nullable Object[] arguments) {
    this.connection = connection;
    this.arguments = arguments;
  }

  /** The arguments to send: each callback is replaced by the place where it first appears. */
  static @Nullable Object[] withoutCallbacks(
      @Nullable Object[] arguments, @Nullable String[] types) {
    @Nullable Object[] sent = arguments.clone();
    for (int i = 0; i < types.length; i++) {
      for (int first = i; first >= 0 && types[i] != null && arguments[i] != null; first--) {
        if (arguments[first] == arguments[i] && types[i].equals(types[first])) {
          sent[i] = first;
        }
      }
    }
    return sent;
  }

  /** After one has thrown, the rest are dropped: the plain program would not have got to them. */
  void run(Message callback) {
    if (failure != null) {
      return;
    }
    try {
      Cursor head = callback.cursor();
      MethodHandle method = connection.linkage.callback(head.getCount());
      Object receiver = arguments[head.getCount()];
      method
          .bindTo(receiver)
          .invokeWithArguments(
              Graph.ofReply(connection.types, connection.proxies, callback, head.position(), null)
                  .build());
    } catch (Refusal e) {
      failure =
          new EnclaveException(
              "A callback's arguments cannot be used: " + e.getMessage() + ".", e.getCause());
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  void throwIfAnyFailed() throws Throwable {
    if (failure != null) {
      throw failure;
    }
  }
}
