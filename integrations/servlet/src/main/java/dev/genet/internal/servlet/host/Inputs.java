package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a servlet reads during one call: the body, its parts, and the application's resources. */
final class Inputs {
  private static final int CHUNK = 32 * 1024;

  private final ServletContext context;
  private final @Nullable HttpServletRequest request;

  /** The enclave knows a stream by its place here. */
  private final List<InputStream> streams = new ArrayList<>(0);

  private List<Part> parts = Collections.emptyList();
  private @Nullable ServletInputStream body;
  private byte @Nullable [] bodyStart;
  private @Nullable Reader text;
  private byte[] buffer = new byte[0];

  Inputs(ServletContext context, @Nullable HttpServletRequest request) {
    this.context = context;
    this.request = request;
  }

  /** Reads what has arrived of the body, without waiting. Null if a filter has taken it as text. */
  @Nullable Row startBody(int length) throws IOException {
    ServletInputStream stream;
    try {
      stream = request().getInputStream();
    } catch (IllegalStateException takenAsText) {
      return null;
    }
    body = stream;
    streams.add(stream);
    byte[] start = new byte[stream.available() > 0 ? length : 0];
    int count = start.length == 0 ? 0 : Math.max(0, stream.read(start));
    bodyStart = count == start.length ? start : Arrays.copyOf(start, count);
    return Row.of(bodyStart, count == length, request().getCharacterEncoding());
  }

  @Nullable Object perform(Op op, Row arguments) throws IOException, ServletException {
    switch (op) {
      case OPEN_BODY:
        body = request().getInputStream();
        return add(body);
      case OPEN_BODY_TEXT:
        text = bodyStart == null ? request().getReader() : decode(bodyStart);
        return null;
      case READ_BODY_TEXT:
        char[] chars = new char[CHUNK / 4];
        int count = Objects.requireNonNull(text).read(chars);
        return count < 0 ? null : new String(chars, 0, count);
      case CLOSE_BODY_TEXT:
        Objects.requireNonNull(text).close();
        return null;
      case PARTS:
        parts = new ArrayList<>(request().getParts());
        return Row.of(parts.stream().map(Inputs::describe).toArray());
      case OPEN_PART:
        return add(parts.get(arguments.number(0)).getInputStream());
      case SAVE_PART:
        parts.get(arguments.number(0)).write(arguments.optionalText(1));
        return null;
      case DELETE_PART:
        parts.get(arguments.number(0)).delete();
        return null;
      case OPEN_RESOURCE:
        InputStream resource = context.getResourceAsStream(arguments.optionalText(0));
        return resource == null ? null : add(resource);
      case READ:
        return read(streams.get(arguments.number(0)));
      case CLOSE_INPUT:
        streams.get(arguments.number(0)).close();
        return null;
      default:
        throw new IllegalArgumentException(op.name());
    }
  }

  /** The body is the container's to close. */
  void closeFiles() {
    for (InputStream stream : streams) {
      try {
        if (stream != body) {
          stream.close();
        }
      } catch (IOException e) {
        context.log("A stream that a servlet left open could not be closed.", e);
      }
    }
  }

  private int add(InputStream stream) {
    streams.add(stream);
    return streams.size() - 1;
  }

  private Row read(InputStream stream) throws IOException {
    if (buffer.length == 0) {
      buffer = new byte[CHUNK];
    }
    // In a chunked body, what is available may be only framing, and reading it would block.
    boolean mayReadOn = stream != body || request().getContentLengthLong() >= 0;
    int size = 0;
    int count;
    do {
      count = stream.read(buffer, size, CHUNK - size);
      size += Math.max(0, count);
    } while (count > 0 && size < CHUNK && mayReadOn && stream.available() > 0);
    return Row.of(Arrays.copyOf(buffer, size), count < 0);
  }

  /** The container gives no reader once its stream is taken. Tomcat's is as strict as this one. */
  private Reader decode(byte[] start) throws UnsupportedEncodingException {
    String encoding = request().getCharacterEncoding();
    try {
      return new InputStreamReader(
          new SequenceInputStream(new ByteArrayInputStream(start), Objects.requireNonNull(body)),
          Charset.forName(encoding == null ? "ISO-8859-1" : encoding).newDecoder());
    } catch (IllegalArgumentException unknown) {
      throw new UnsupportedEncodingException(encoding);
    }
  }

  private static Row describe(Part part) {
    List<String> headers = new ArrayList<>();
    for (String name : part.getHeaderNames()) {
      for (String value : part.getHeaders(name)) {
        headers.add(name);
        headers.add(value);
      }
    }
    return Row.of(
        part.getName(),
        part.getContentType(),
        part.getSubmittedFileName(),
        part.getSize(),
        headers.toArray(new String[0]));
  }

  private HttpServletRequest request() {
    return Objects.requireNonNull(request);
  }
}
