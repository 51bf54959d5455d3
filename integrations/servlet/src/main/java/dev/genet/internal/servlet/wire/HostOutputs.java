package dev.genet.internal.servlet.wire;

import java.io.IOException;

/** The body of the container's response. */
public interface HostOutputs {
  /** Keeps a failure for the next method here that can throw it. */
  void write(Output output);

  void writeOrFail(Output output) throws IOException;

  void openStream() throws IOException;

  void flushStream() throws IOException;

  void closeStream() throws IOException;

  void openWriter() throws IOException;

  void flushWriter();

  void closeWriter();

  boolean hasWriterFailed();

  void flushBuffer() throws IOException;
}
