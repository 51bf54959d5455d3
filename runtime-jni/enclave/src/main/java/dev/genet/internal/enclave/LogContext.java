package dev.genet.internal.enclave;

import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.LogRequest;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A thread's diagnostic context (MDC) in one logging API. It is kept by the thread's partner on the
 * host, so both sides see and clear the same. What it gives is the host's to choose.
 *
 * <p>Where messages are withheld, what the enclave sets stays inside, on top of the host's.
 */
public final class LogContext {
  private static final ThreadLocal<@Nullable Map<String, LogContext>> WITHHELD =
      new ThreadLocal<>();

  private final String api;

  private final Map<String, @Nullable String> ownValues = new HashMap<>();

  private final List<String> ownStack = new ArrayList<>();

  private LogContext(String api) {
    this.api = api;
  }

  /** That of the current thread. */
  public static LogContext of(String api) {
    Worker unused = Worker.current();
    if (!Redaction.isWithholding()) {
      return new LogContext(api);
    }
    Map<String, LogContext> byApi = WITHHELD.get();
    if (byApi == null) {
      byApi = new HashMap<>();
      WITHHELD.set(byApi);
    }
    byApi.putIfAbsent(api, new LogContext(api));
    return Objects.requireNonNull(byApi.get(api));
  }

  /** A copy. */
  public Map<String, @Nullable String> values() {
    Map<String, @Nullable String> values = new HashMap<>();
    read(values, new ArrayList<>());
    values.putAll(ownValues);
    return values;
  }

  public void put(String key, @Nullable String value) {
    if (Redaction.isWithholding()) {
      ownValues.put(key, value);
    } else {
      send(request(LogRequest.PUT).putText(key).putText(value));
    }
  }

  public void remove(String key) {
    if (Redaction.isWithholding()) {
      ownValues.remove(key);
    } else {
      send(request(LogRequest.REMOVE).putText(key));
    }
  }

  public void clear() {
    ownValues.clear();
    send(request(LogRequest.CLEAR));
  }

  /** A copy, with its top last. */
  public List<String> stack() {
    List<String> stack = new ArrayList<>();
    read(new HashMap<>(), stack);
    stack.addAll(ownStack);
    return stack;
  }

  public void push(String text) {
    if (Redaction.isWithholding()) {
      ownStack.add(text);
    } else {
      send(request(LogRequest.RESTACK).putCount(Integer.MAX_VALUE).putText(text));
    }
  }

  /** Leaves at most so much of the stack. */
  public void trim(int depth) {
    for (int size = stack().size(); size > depth && !ownStack.isEmpty(); size--) {
      ownStack.remove(ownStack.size() - 1);
    }
    send(request(LogRequest.RESTACK).putCount(depth).putText(null));
  }

  private void read(Map<String, @Nullable String> values, List<String> stack) {
    Cursor untrusted = Log.ask(request(LogRequest.READ_CONTEXT));
    try {
      for (int left = untrusted.getLength(); left > 0; left--) {
        values.put(untrusted.getText(), untrusted.getOptionalText());
      }
      Collections.addAll(stack, untrusted.getTexts());
    } catch (Refusal noAnswer) {
      // The host could as well have said that it has none.
    }
  }

  private Message request(int kind) {
    return Log.request(kind).putText(api);
  }

  private static void send(Message request) {
    request.requireClean(0, "A value for the context of the log (MDC)");
    Cursor unused = Log.ask(request);
  }
}
