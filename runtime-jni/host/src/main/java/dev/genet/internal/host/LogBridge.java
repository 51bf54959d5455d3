package dev.genet.internal.host;

import dev.genet.internal.wire.Severity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of one logging API. An integration's is the class {@code Bridge} in its package
 * {@code dev.genet.internal.logging.API.host}. The context is the current thread's.
 */
public interface LogBridge {
  /** One of the API's loggers. */
  interface Sink {
    /** The least {@link Severity} that it takes. This is asked before each call. */
    int threshold();

    void write(LogEvent event);
  }

  Sink open(String name);

  default Map<String, String> values() {
    return Collections.emptyMap();
  }

  default void put(String key, @Nullable String value) {}

  default void remove(String key) {}

  default void clear() {}

  /** With its top last. */
  default List<String> stack() {
    return Collections.emptyList();
  }

  /** Leaves at most so much of the stack, and then pushes any text. */
  default void restack(int depth, @Nullable String text) {}
}
