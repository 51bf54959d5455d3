package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Chunk;
import dev.genet.internal.servlet.wire.HostInputs;
import dev.genet.internal.servlet.wire.PartFacts;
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
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** What a servlet reads during one call: the body, its parts, and the application's resources. */
final class Inputs implements HostInputs {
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
  @Nullable Chunk startBody(int length) throws IOException {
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
    return new Chunk(bodyStart, count == length);
  }

  @Override
  public int openBody() throws IOException {
    body = request().getInputStream();
    return add(body);
  }

  @Override
  public void openBodyText() throws IOException {
    text = bodyStart == null ? request().getReader() : decode(bodyStart);
  }

  @Override
  public @Nullable String readBodyText() throws IOException {
    char[] chars = new char[CHUNK / 4];
    int count = Objects.requireNonNull(text).read(chars);
    return count < 0 ? null : new String(chars, 0, count);
  }

  @Override
  public void closeBodyText() throws IOException {
    Objects.requireNonNull(text).close();
  }

  @Override
  public PartFacts[] parts() throws IOException, ExecutionException {
    try {
      parts = new ArrayList<>(request().getParts());
    } catch (ServletException e) {
      throw new ExecutionException(e);
    }
    return parts.stream().map(Inputs::describe).toArray(PartFacts[]::new);
  }

  @Override
  public int openPart(int part) throws IOException {
    return add(parts.get(part).getInputStream());
  }

  @Override
  public void savePart(int part, String fileName) throws IOException {
    parts.get(part).write(fileName);
  }

  @Override
  public void deletePart(int part) throws IOException {
    parts.get(part).delete();
  }

  @Override
  public int openResource(String path) {
    InputStream resource = context.getResourceAsStream(path);
    return resource == null ? -1 : add(resource);
  }

  @Override
  public Chunk read(int stream) throws IOException {
    return nextOf(streams.get(stream));
  }

  @Override
  public void closeInput(int stream) throws IOException {
    streams.get(stream).close();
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

  private Chunk nextOf(InputStream stream) throws IOException {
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
    return new Chunk(Arrays.copyOf(buffer, size), count < 0);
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

  private static PartFacts describe(Part part) {
    List<String> headers = new ArrayList<>();
    for (String name : part.getHeaderNames()) {
      for (String value : part.getHeaders(name)) {
        headers.add(name);
        headers.add(value);
      }
    }
    return new PartFacts(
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
