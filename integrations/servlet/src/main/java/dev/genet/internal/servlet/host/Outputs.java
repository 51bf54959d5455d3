package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.HostOutputs;
import dev.genet.internal.servlet.wire.Output;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Writes a response's body. */
final class Outputs implements HostOutputs {
  private final HttpServletResponse response;

  // Kept, since asking again after a reset would choose between bytes and text for the servlet.
  private @Nullable ServletOutputStream stream;
  private @Nullable PrintWriter writer;

  /** A failure that the servlet has yet to hear of. If it never does, the container does. */
  private @Nullable Exception unreported;

  Outputs(HttpServletResponse response) {
    this.response = response;
  }

  @Override
  public void write(Output output) {
    try {
      if (unreported == null) {
        apply(output);
      }
    } catch (IOException | RuntimeException e) {
      unreported = e;
    }
  }

  @Override
  public void writeOrFail(Output output) throws IOException {
    catchUp();
    apply(output);
  }

  @Override
  public void openStream() throws IOException {
    catchUp();
    stream = response.getOutputStream();
  }

  @Override
  public void flushStream() throws IOException {
    catchUp();
    stream().flush();
  }

  @Override
  public void closeStream() throws IOException {
    catchUp();
    stream().close();
  }

  @Override
  public void openWriter() throws IOException {
    catchUp();
    writer = response.getWriter();
  }

  @Override
  public void flushWriter() {
    if (writer != null) {
      writer.flush();
    }
  }

  @Override
  public void closeWriter() {
    if (writer != null) {
      writer.close();
    }
  }

  @Override
  public boolean hasWriterFailed() {
    return unreported != null || (writer != null && writer.checkError());
  }

  @Override
  public void flushBuffer() throws IOException {
    catchUp();
    response.flushBuffer();
  }

  void catchUp() throws IOException {
    Exception failure = unreported;
    unreported = null;
    if (failure instanceof IOException) {
      throw (IOException) failure;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
  }

  private void apply(Output output) throws IOException {
    String[] headers = output.headers;
    for (int i = 0; headers != null && i < headers.length; i += 3) {
      if (headers[i].equals(Output.SET)) {
        response.setHeader(headers[i + 1], headers[i + 2]);
      } else {
        response.addHeader(headers[i + 1], headers[i + 2]);
      }
    }
    if (output.status != 0) {
      response.setStatus(output.status);
    }
    if (output.type != null) {
      response.setContentType(output.type);
    }
    if (output.encoding != null) {
      response.setCharacterEncoding(output.encoding);
    }
    if (output.length >= 0) {
      response.setContentLengthLong(output.length);
    }
    if (output.opensStream) {
      stream = response.getOutputStream();
    }
    if (output.opensWriter) {
      writer = response.getWriter();
    }
    if (output.bytes != null) {
      stream().write(output.bytes, 0, output.bytes.length);
    }
    if (output.text != null) {
      (writer != null ? writer : response.getWriter()).write(output.text);
    }
  }

  private ServletOutputStream stream() throws IOException {
    return stream != null ? stream : response.getOutputStream();
  }
}
