package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Pages;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The enclave's standard output or error. */
final class Console extends OutputStream {

  private final boolean error;

  /** The host's charset, if it was shredded. Only text beyond ASCII needs it. */
  private final @Nullable String lacking;

  private Console(boolean error, @Nullable String lacking) {

    this.error = error;
    this.lacking = lacking;
  }

  static void install(String outCharset, String errorCharset) throws UnsupportedEncodingException {
    System.setOut(open(false, outCharset));
    System.setErr(open(true, errorCharset));
  }

  private static PrintStream open(boolean error, String charset)
      throws UnsupportedEncodingException {
    boolean kept = Charset.isSupported(charset);
    return new PrintStream(
        new Console(error, kept ? null : charset), false, kept ? charset : "UTF-8");
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int i = 0; lacking != null && i < length; i++) {
      if (bytes[offset + i] < 0) {
        Misses.record(Shredded.include("charset:" + lacking));
      }
    }
    for (int done = 0; done < length; done += Pages.BYTES) {
      send(bytes, offset + done, Math.min(Pages.BYTES, length - done));
    }
  }

  @Override
  public void flush() throws IOException {
    send(new byte[0], 0, 0);
  }

  private void send(byte[] bytes, int offset, int length) throws IOException {
    Message message = new Message(Integer.MAX_VALUE).putBoolean(error).putCount(length);
    message.putBytes(bytes, offset, length);
    message.requireClean(0, "The text for standard output or error");
    try {
      Delivery unused = HostServices.ask(Signal.PRINT, message, 0);
    } catch (ChannelClosedException hostGone) {
      // Shutdown hooks still print, to the streams that this process inherited.
      new FileOutputStream(error ? FileDescriptor.err : FileDescriptor.out)
          .write(bytes, offset, length);
    }
  }
}
