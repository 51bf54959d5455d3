package dev.genet.internal.host;

import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.PrintStream;
import java.nio.charset.Charset;

/**
 * Puts the enclave's output on whatever the host's standard streams and loggers are at the time.
 */
final class Output {
  private Output() {}

  static String charsetOf(String stream) {
    return System.getProperty(
        stream + ".encoding",
        System.getProperty("sun." + stream + ".encoding", Charset.defaultCharset().name()));
  }

  /** Prints or logs, and returns the answer. */
  static Message serve(Delivery request, Logs logs) {
    if (request.signal == Signal.LOG) {
      return logs.serve(request.cursor());
    }
    print(request.message);
    return new Message(0);
  }

  private static void print(Message message) {
    Cursor in = message.cursor();
    PrintStream stream = in.getBoolean() ? System.err : System.out;
    byte[] bytes = in.getBlob();
    if (bytes.length == 0) {
      stream.flush();
    } else {
      stream.write(bytes, 0, bytes.length);
    }
  }
}
