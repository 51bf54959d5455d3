package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Chunk;
import dev.genet.internal.servlet.wire.Head;
import jakarta.servlet.ServletInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A request's body, as either bytes or text. Its start may have come with the head. */
final class RequestBody {
  /** A stream that the host opened before the call is its first. */
  private static final int STARTED_STREAM = 0;

  private final Exchange exchange;
  private final @Nullable Chunk start;
  private @Nullable String encoding;
  private @Nullable HostStream stream;
  private @Nullable BufferedReader reader;

  RequestBody(Exchange exchange, Head head) {
    this.exchange = exchange;
    start = head.bodyStart;
    encoding = head.encoding;
  }

  void setEncoding(String name) throws UnsupportedEncodingException {
    if (reader != null) {
      return;
    }
    exchange.host().setRequestEncoding(name);
    encoding = name;
  }

  ServletInputStream stream() throws IOException {
    if (start != null && reader != null) {
      throw new IllegalStateException("getReader() has already been called for this request");
    }
    if (stream == null) {
      stream =
          start != null
              ? startedStream(start)
              : new HostStream(exchange, exchange.host().openBody());
    }
    return stream;
  }

  BufferedReader reader() throws IOException {
    if (start != null && stream != null) {
      throw new IllegalStateException("getInputStream() has already been called for this request");
    }
    if (reader == null) {
      reader = new BufferedReader(openText());
    }
    return reader;
  }

  private Reader openText() throws IOException {
    Charset charset = encoding == null ? StandardCharsets.ISO_8859_1 : Encodings.common(encoding);
    if (start != null && charset != null) {
      return new InputStreamReader(startedStream(start), charset.newDecoder());
    }
    exchange.host().openBodyText();
    return new HostReader(exchange);
  }

  private HostStream startedStream(Chunk given) {
    return new HostStream(exchange, STARTED_STREAM, given.bytes, given.isLast);
  }
}
