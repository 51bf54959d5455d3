package dev.genet.internal.logging.log4j.enclave;

import dev.genet.internal.enclave.LogContext;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.ThreadContext.ContextStack;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.apache.logging.log4j.spi.MutableThreadContextStack;
import org.apache.logging.log4j.spi.ThreadContextStack;
import org.jspecify.annotations.Nullable;

/** Takes the place of {@code ThreadContext}, with that of the thread's partner on the host. */
public final class Context {
  public static final Map<String, String> EMPTY_MAP = Collections.emptyMap();
  public static final ThreadContextStack EMPTY_STACK = new MutableThreadContextStack();

  private Context() {}

  public static void put(String key, @Nullable String value) {
    context().put(key, value);
  }

  public static void putIfNull(String key, @Nullable String value) {
    if (!containsKey(key)) {
      put(key, value);
    }
  }

  public static void putAll(Map<String, String> values) {
    for (Map.Entry<String, String> each : values.entrySet()) {
      put(each.getKey(), each.getValue());
    }
  }

  public static @Nullable String get(String key) {
    return getContext().get(key);
  }

  public static boolean containsKey(String key) {
    return getContext().containsKey(key);
  }

  public static boolean isEmpty() {
    return getContext().isEmpty();
  }

  public static Map<String, @Nullable String> getContext() {
    return context().values();
  }

  public static Map<String, @Nullable String> getImmutableContext() {
    return Collections.unmodifiableMap(getContext());
  }

  public static void remove(String key) {
    context().remove(key);
  }

  public static void removeAll(Iterable<String> keys) {
    for (String key : keys) {
      remove(key);
    }
  }

  public static void clearMap() {
    context().clear();
  }

  public static void clearAll() {
    clearMap();
    clearStack();
  }

  public static void push(String text) {
    context().push(text);
  }

  public static void push(String pattern, Object... values) {
    push(ParameterizedMessage.format(pattern, values));
  }

  public static String peek() {
    List<String> stack = context().stack();
    return stack.isEmpty() ? "" : stack.get(stack.size() - 1);
  }

  public static String pop() {
    String top = peek();
    trim(Math.max(0, getDepth() - 1));
    return top;
  }

  public static int getDepth() {
    return context().stack().size();
  }

  public static void trim(int depth) {
    context().trim(depth);
  }

  public static void clearStack() {
    trim(0);
  }

  public static void removeStack() {
    trim(0);
  }

  public static void setStack(Collection<String> texts) {
    if (!texts.isEmpty()) {
      clearStack();
    }
    for (String text : texts) {
      push(text);
    }
  }

  public static ContextStack cloneStack() {
    return new MutableThreadContextStack(context().stack());
  }

  public static ContextStack getImmutableStack() {
    return cloneStack();
  }

  private static LogContext context() {
    return LogContext.of(HostLogger.API);
  }
}
