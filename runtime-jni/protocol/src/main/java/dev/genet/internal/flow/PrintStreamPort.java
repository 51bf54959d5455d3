package dev.genet.internal.flow;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import org.jspecify.annotations.Nullable;

/** A {@link PrintStream}. Text crosses as text, since only the owner's knows its charset. */
public interface PrintStreamPort extends OutputStreamPort {
  void print(String text);

  void println(String text);

  boolean checkError();

  /** On the owner's side. */
  final class Adapter extends OutputStreamPort.Adapter implements PrintStreamPort {
    private final PrintStream printer;

    public Adapter(PrintStream printer) {
      super(printer);
      this.printer = printer;
    }

    @Override
    public void print(String text) {
      printer.print(text);
    }

    @Override
    public void println(String text) {
      printer.println(text);
    }

    @Override
    public boolean checkError() {
      return printer.checkError();
    }
  }

  /** On the other side. */
  final class Facade extends PrintStream implements FlowFacade {
    private final PrintStreamPort port;

    /** The charset is never used, and is named so that the default is not read. */
    @SuppressWarnings("JdkObsolete")
    public Facade(PrintStreamPort port, int chunk) throws UnsupportedEncodingException {
      super(new OutputStreamPort.Facade(port, chunk), false, "UTF-8");
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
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

    @Override
    public void print(boolean value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(char value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(int value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(long value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(float value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(double value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(char[] value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(@Nullable String value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void print(@Nullable Object value) {
      port.print(String.valueOf(value));
    }

    @Override
    public void println() {
      port.println("");
    }

    @Override
    public void println(boolean value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(char value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(int value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(long value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(float value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(double value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(char[] value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(@Nullable String value) {
      port.println(String.valueOf(value));
    }

    @Override
    public void println(@Nullable Object value) {
      port.println(String.valueOf(value));
    }
  }
}
