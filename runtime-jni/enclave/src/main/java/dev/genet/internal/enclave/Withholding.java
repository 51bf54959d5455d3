package dev.genet.internal.enclave;

import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Secrecy;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** Takes the place of standard output and error, whose text may quote what a shield decrypted. */
final class Withholding extends OutputStream {
  private final PrintStream console;
  private final AtomicBoolean hostKnows = new AtomicBoolean();

  private Withholding(PrintStream console) {
    this.console = console;
  }

  /** Call it after {@link Console#install}, and before any of the application's code runs. */
  static void install() {
    Redaction.startWithholding();
    Withholding sink = new Withholding(System.err);
    Thread.setDefaultUncaughtExceptionHandler(sink::printWithoutMessage);
    // Taint tracking checks each text, and lets the clean ones out.
    if (!Secrecy.isOn()) {
      System.setOut(new PrintStream(sink));
      System.setErr(new PrintStream(sink));
      sink.takeOverDescriptors();
    }
  }

  @Override
  public void write(int value) {
    tellHostOnce();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (length > 0) {
      tellHostOnce();
    }
  }

  /** Native code and {@code FileDescriptor.out} go around {@code System.out}. */
  private void takeOverDescriptors() {
    int pipe = OwnProcess.divertOutput();
    if (pipe < 0) {
      OwnProcess.die("Its output cannot be withheld. Raise the limit on open files. [GEN515]");
    }
    Thread drain =
        new Thread(
            () -> {
              while (OwnProcess.dropOutput(pipe)) {
                try {
                  tellHostOnce();
                } catch (OutOfMemoryError noNotice) {
                  // Writers would block for ever without this thread.
                }
              }
            },
            "genet-withholder");
    drain.setDaemon(true);
    drain.start();
  }

  private void tellHostOnce() {
    if (!hostKnows.getAndSet(true)) {
      console.println(
          "genet: What the enclave prints is withheld, since it may quote secrets. To see it, add withholdMessages=\"false\" to <Shields> in genet.xml. [GEN613]");
    }
  }

  private void printWithoutMessage(Thread thread, Throwable uncaught) {
    StringBuilder text =
        new StringBuilder("Exception in an enclave thread: " + Redaction.describe(uncaught));
    for (StackTraceElement frame : uncaught.getStackTrace()) {
      text.append("\n\tat ").append(frame);
    }
    console.println(text);
  }
}
