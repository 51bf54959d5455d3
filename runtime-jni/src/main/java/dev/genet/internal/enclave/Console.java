package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The enclave's standard output or error. A call's output is printed by its caller's thread, which
 * may hold the lock of the host's stream.
 */
final class Console extends OutputStream {
  private final Lane consoleLane;
  private final boolean error;

  private Console(Lane consoleLane, boolean error) {
    this.consoleLane = consoleLane;
    this.error = error;
  }

  static void install(Lane consoleLane, String outCharset, String errorCharset) {
    try {
      System.setOut(new PrintStream(new Console(consoleLane, false), false, outCharset));
      System.setErr(new PrintStream(new Console(consoleLane, true), false, errorCharset));
    } catch (UnsupportedEncodingException e) {
      OwnProcess.die("It lacks the host's charset, " + e.getMessage() + ". Run the host in UTF-8.");
    }
  }

  static void printWithoutMessage(Thread thread, Throwable uncaught) {
    StringBuilder text =
        new StringBuilder("Exception in an enclave thread: " + uncaught.getClass().getName());
    Arrays.stream(uncaught.getStackTrace()).forEach(frame -> text.append("\n\tat ").append(frame));
    System.err.println(text);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; done += Message.PAGE) {
      send(bytes, offset + done, Math.min(Message.PAGE, length - done));
    }
  }

  @Override
  public void flush() throws IOException {
    send(new byte[0], 0, 0);
  }

  private void send(byte[] bytes, int offset, int length) throws IOException {
    Message message = new Message(Integer.MAX_VALUE).putBoolean(error).putCount(length);
    message.putBytes(bytes, offset, length);
    Worker.LaneThread caller = Worker.currentThread();
    Lane lane = caller == null ? consoleLane : caller.worker.lane();
    AtomicBoolean interrupted = new AtomicBoolean();
    try {
      synchronized (lane) {
        if (caller != null && caller.hasCallbacks) {
          lane.post(Signal.PRINT_LATER, message);
        } else {
          lane.post(Signal.PRINT, message);
          lane.receive(0, () -> interrupted.set(true));
        }
      }
    } catch (ChannelClosedException hostGone) {
      // Shutdown hooks still print, to the streams that this process inherited.
      new FileOutputStream(error ? FileDescriptor.err : FileDescriptor.out)
          .write(bytes, offset, length);
    } finally {
      if (interrupted.get()) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
