package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Runs a callback on the host, as the enclave made it. */
final class Replay {
  private Replay() {}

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

  /** {@code arguments} are those of the call that passed the callback. */
  static void run(Connection connection, @Nullable Object[] arguments, Message callback)
      throws Throwable {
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
      throw new EnclaveException(
          "A callback's arguments cannot be used: " + e.getMessage() + ".", e.getCause());
    }
  }
}
