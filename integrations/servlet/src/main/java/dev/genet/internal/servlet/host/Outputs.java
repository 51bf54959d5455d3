package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** The operations on a response's body. */
final class Outputs {
  // Kept, since asking again after a reset would choose between bytes and text for the servlet.
  private @Nullable ServletOutputStream stream;
  private @Nullable PrintWriter writer;

  @Nullable Object perform(Op op, Row arguments, ServletResponse response) throws IOException {
    switch (op) {
      case OPEN_STREAM:
        stream = response.getOutputStream();
        return null;
      case WRITE_BYTES:
        byte[] bytes = arguments.bytes(0);
        streamOf(response).write(bytes, 0, bytes.length);
        return null;
      case FLUSH_STREAM:
        streamOf(response).flush();
        return null;
      case CLOSE_STREAM:
        streamOf(response).close();
        return null;
      case OPEN_WRITER:
        writer = response.getWriter();
        return null;
      case WRITE_TEXT:
        writerOf(response).write(arguments.text(0));
        return null;
      case FLUSH_WRITER:
        writerOf(response).flush();
        return null;
      case CLOSE_WRITER:
        writerOf(response).close();
        return null;
      case HAS_WRITER_FAILED:
        return writerOf(response).checkError();
      case FLUSH_BUFFER:
        response.flushBuffer();
        return null;
      default:
        throw new IllegalArgumentException(op.name());
    }
  }

  private ServletOutputStream streamOf(ServletResponse response) throws IOException {
    return stream != null ? stream : response.getOutputStream();
  }

  private PrintWriter writerOf(ServletResponse response) throws IOException {
    return writer != null ? writer : response.getWriter();
  }
}
