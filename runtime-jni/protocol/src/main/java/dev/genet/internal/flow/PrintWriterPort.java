package dev.genet.internal.flow;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A {@link PrintWriter}. The owner's decides when to flush, and how a line ends. */
public interface PrintWriterPort extends WriterPort {
  void println();

  /** Says that formatted text has been written. */
  void format();

  boolean checkError();

  /** On the owner's side. */
  final class Adapter extends WriterPort.Adapter implements PrintWriterPort {
    private final PrintWriter printer;

    public Adapter(PrintWriter printer) {
      super(printer);
      this.printer = printer;
    }

    @Override
    public void println() {
      printer.println();
    }

    @Override
    public void format() {
      printer.format(Locale.ROOT, "");
    }

    @Override
    public boolean checkError() {
      return printer.checkError();
    }
  }

  /** On the other side. */
  final class Facade extends PrintWriter implements FlowFacade {
    private final PrintWriterPort port;

    public Facade(PrintWriterPort port, int chunk) {
      super(new WriterPort.Facade(port, chunk));
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public void println() {
      port.println();
    }

    @Override
    public PrintWriter format(String format, @Nullable Object... arguments) {
      super.format(format, arguments);
      port.format();
      return this;
    }

    @Override
    public PrintWriter format(
        @Nullable Locale locale, String format, @Nullable Object... arguments) {
      super.format(locale, format, arguments);
      port.format();
      return this;
    }

    @Override
    public boolean checkError() {
      return port.checkError();
    }

    @Override
    public void close() {
      try {
        port.close();
      } catch (IOException e) {
        setError();
      }
    }
  }
}
