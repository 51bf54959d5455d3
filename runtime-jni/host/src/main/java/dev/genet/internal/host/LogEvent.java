package dev.genet.internal.host;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Frames;
import dev.genet.internal.wire.LogRequest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record that the enclave has logged. */
public final class LogEvent {
  /** For a logger that seeks its caller on the stack. The next frame is the entry method's. */
  public static final String BOUNDARY = Gate.class.getName();

  public final int severity;
  public final StackTraceElement source;
  public final @Nullable String text;

  /** In twos: a marker of the record and null, or a marker and another that it has. */
  public final List<@Nullable String> markers = new ArrayList<>();

  /** Only if the text is still a pattern of {@code MessageFormat}. */
  public final @Nullable Object[] arguments;

  /** Keys and values in turn. */
  public final @Nullable Object[] pairs;

  public final @Nullable Throwable thrown;

  LogEvent(Cursor in, @Nullable ClassLoader loader) {
    severity = in.getInt();
    source = Frames.get(in)[0];
    text = in.getOptionalText();
    for (int left = in.getLength(); left > 0; left--) {
      markers.add(in.getOptionalText());
    }
    arguments = valuesIn(in);
    pairs = valuesIn(in);
    thrown = LoggedException.read(in, loader);
  }

  private static @Nullable Object[] valuesIn(Cursor in) {
    @Nullable Object[] values = new Object[in.getLength()];
    for (int i = 0; i < values.length; i++) {
      int kind = in.getByte();
      String text = in.getOptionalText();
      try {
        values[i] = text == null ? null : valueOf(kind, text);
      } catch (NumberFormatException numberOfTheProgramsOwn) {
        values[i] = text;
      }
    }
    return values;
  }

  @SuppressWarnings("JavaUtilDate")
  private static Object valueOf(int kind, String text) {
    switch (kind) {
      case LogRequest.INTEGER:
        return Long.valueOf(text);
      case LogRequest.DOUBLE:
        return Double.valueOf(text);
      case LogRequest.FLOAT:
        return Float.valueOf(text);
      case LogRequest.DECIMAL:
        return new BigDecimal(text);
      case LogRequest.BOOLEAN:
        return Boolean.valueOf(text);
      case LogRequest.DATE:
        return new Date(Long.parseLong(text));
      default:
        return text;
    }
  }
}
