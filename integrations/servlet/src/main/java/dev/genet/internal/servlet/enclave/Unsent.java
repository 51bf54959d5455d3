package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Output;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the next {@link Output}, so that a small response takes no call of its own, and a run of
 * writes takes one.
 */
final class Unsent {
  private static final int BODY_BYTES = 32 * 1024;

  /** A setting is any other that comes before the body, or the choice between bytes and text. */
  enum Kind {
    TYPE,
    SETTING,
    BYTES,
    TEXT
  }

  final List<String> headers = new ArrayList<>(0);
  int status;
  @Nullable String type;
  @Nullable String encoding;
  long length = -1;
  boolean opensStream;
  boolean opensWriter;

  // At most one has content.
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final StringBuilder text = new StringBuilder(0);

  /**
   * Whether such a change still has its own effect, if the host applies it with those that wait.
   */
  boolean canTake(Kind change) {
    boolean isOpen = opensStream || opensWriter || bytes.size() > 0 || text.length() > 0;
    switch (change) {
      case BYTES:
        return text.length() == 0;
      case TEXT:
        return bytes.size() == 0;
      case TYPE:
        return !isOpen && type == null && encoding == null;
      default:
        return !isOpen;
    }
  }

  /** Returns how many it has room for. */
  int add(byte[] source, int offset, int most) {
    int count = Math.min(most, BODY_BYTES - bytes.size());
    bytes.write(source, offset, count);
    return count;
  }

  int add(CharSequence source, int offset, int most) {
    int count = Math.min(most, BODY_BYTES - text.length());
    text.append(source, offset, offset + count);
    return count;
  }

  boolean isFull() {
    return bytes.size() + text.length() >= BODY_BYTES;
  }

  /** Null if nothing waits. */
  @Nullable Output take() {
    if (canTake(Kind.TYPE) && status == 0 && length < 0 && headers.isEmpty()) {
      return null;
    }
    Output output =
        new Output(
            headers.isEmpty() ? null : headers.toArray(new String[0]),
            status,
            type,
            encoding,
            length,
            opensStream,
            opensWriter,
            bytes.size() == 0 ? null : bytes.toByteArray(),
            text.length() == 0 ? null : text.toString());
    headers.clear();
    status = 0;
    type = null;
    encoding = null;
    length = -1;
    opensStream = false;
    opensWriter = false;
    bytes.reset();
    text.setLength(0);
    if (Secrecy.isOn()) {
      requireClean(output);
    }
    return output;
  }

  /** The boundary would block it too, but in words that say nothing to the servlet's author. */
  private static void requireClean(Output output) {
    Message body = new Message(Integer.MAX_VALUE);
    if (output.bytes != null) {
      body.putBlob(output.bytes).requireClean(0, "What the servlet passes to write bytes");
    } else {
      body.putText(output.text).requireClean(0, "What the servlet passes to write text");
    }
  }
}
