package dev.genet.internal.enclave;

import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Frames;
import dev.genet.internal.wire.LogRequest;
import dev.genet.internal.wire.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * A record for a {@link Log}. Where messages are withheld, only its severity, its constant texts,
 * and the classes and frames of its exceptions leave.
 */
public final class LogEntry {
  private static final int MOST_EXCEPTIONS = 256;

  final int severity;

  private final @Nullable String pattern;
  private final @Nullable Throwable thrown;
  private final List<@Nullable Object> arguments = new ArrayList<>();
  private final List<@Nullable String> markers = new ArrayList<>();
  private final List<@Nullable Object> pairs = new ArrayList<>();
  private @Nullable String text;
  private @Nullable StackTraceElement source;

  /** {@code pattern} is the very object that the program passed. */
  public LogEntry(int severity, @Nullable String pattern, @Nullable Throwable thrown) {
    this.severity = severity;
    this.pattern = pattern;
    this.thrown = thrown;
    text = pattern;
  }

  /** The pattern with its arguments. */
  public LogEntry formatted(@Nullable String message) {
    text = message;
    return this;
  }

  /** For a pattern that may be a key. */
  LogEntry translatedBy(@Nullable ResourceBundle bundle) {
    return bundle != null && pattern != null && bundle.containsKey(pattern)
        ? formatted(bundle.getString(pattern))
        : this;
  }

  /** For a pattern of {@code MessageFormat}, which the host fills in its own locale. */
  LogEntry toFormatWith(@Nullable Object @Nullable [] values) {
    if (values != null && text != null && text.indexOf('{') >= 0) {
      Collections.addAll(arguments, values);
    }
    return this;
  }

  /** Marks the record or, with {@code related}, says that the marker has that other one. */
  public LogEntry marked(String marker, @Nullable String related) {
    markers.add(marker);
    markers.add(related);
    return this;
  }

  public LogEntry with(@Nullable String key, @Nullable Object value) {
    pairs.add(key);
    pairs.add(value);
    return this;
  }

  /** The place that the program names, in place of its caller's. */
  public LogEntry at(@Nullable StackTraceElement place) {
    source = place;
    return this;
  }

  void putInto(Message out, StackTraceElement caller) {
    boolean withheld = Redaction.isWithholding();
    out.putInt(severity);
    Frames.put(new StackTraceElement[] {source == null || withheld ? caller : source}, out);
    out.putText(withheld ? LogPolicy.get().shown(pattern) : text);
    out.putCount(markers.size());
    for (String marker : markers) {
      out.putText(LogPolicy.get().shown(marker));
    }
    putValues(withheld ? Collections.emptyList() : arguments, out);
    putValues(withheld ? Collections.emptyList() : pairs, out);
    putThrown(thrown, new IdentityHashMap<>(), out);
  }

  private static void putValues(List<@Nullable Object> values, Message out) {
    out.putCount(values.size());
    for (Object value : values) {
      int kind = kindOf(value);
      out.putByte(kind);
      out.putText(value == null ? null : textOf(value, kind));
    }
  }

  @SuppressWarnings("JavaUtilDate") // The application chose the type.
  private static String textOf(Object value, int kind) {
    return kind == LogRequest.DATE ? Long.toString(((Date) value).getTime()) : value.toString();
  }

  private static int kindOf(@Nullable Object value) {
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      return LogRequest.INTEGER;
    } else if (value instanceof Double) {
      return LogRequest.DOUBLE;
    } else if (value instanceof Float) {
      return LogRequest.FLOAT;
    } else if (value instanceof Number) {
      return LogRequest.DECIMAL;
    } else if (value instanceof Date) {
      return LogRequest.DATE;
    }
    return value instanceof Boolean ? LogRequest.BOOLEAN : LogRequest.TEXT;
  }

  private static void putThrown(
      @Nullable Throwable thrown, Map<Throwable, Boolean> seen, Message out) {
    if (thrown == null || seen.size() == MOST_EXCEPTIONS || seen.put(thrown, true) != null) {
      out.putText(null);
      return;
    }
    String message = thrown.getMessage();
    out.putText(thrown.getClass().getName());
    out.putText(
        message == null || Redaction.isGenetsOwn(thrown) ? message : Redaction.quote(message));
    Frames.put(thrown.getStackTrace(), out);
    putThrown(thrown.getCause(), seen, out);
    Throwable[] suppressed = thrown.getSuppressed();
    out.putCount(suppressed.length);
    for (Throwable each : suppressed) {
      putThrown(each, seen, out);
    }
  }
}
