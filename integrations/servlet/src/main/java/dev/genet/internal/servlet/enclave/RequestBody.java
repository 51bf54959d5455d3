package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A request's body, as either bytes or text. Its start may have come with the head. */
final class RequestBody {
  /** A stream that the host opened before the call is its first. */
  private static final int STARTED_STREAM = 0;

  private final Exchange exchange;
  private final @Nullable Row start;
  private @Nullable String encoding;
  private @Nullable HostStream stream;
  private @Nullable BufferedReader reader;

  RequestBody(Exchange exchange, @Nullable Row start) {
    this.exchange = exchange;
    this.start = start;
    encoding = start == null ? null : start.optionalText(2);
  }

  void setEncoding(String name) throws UnsupportedEncodingException {
    if (reader != null) {
      return;
    }
    if (Encodings.common(name) != null) {
      exchange.tell(Op.SET_REQUEST_ENCODING, name);
    } else {
      try {
        exchange.askOrFail(Op.SET_REQUEST_ENCODING, name);
      } catch (UnsupportedEncodingException e) {
        throw e;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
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
              : new HostStream(exchange, exchange.askOrFail(Op.OPEN_BODY).number(0));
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
    exchange.askOrFail(Op.OPEN_BODY_TEXT);
    return new HostReader(exchange);
  }

  private HostStream startedStream(Row given) {
    return new HostStream(exchange, STARTED_STREAM, given.bytes(0), given.flag(1));
  }
}
