package com.example.streams;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The loops that both the enclave and the pipe run, and the JVM at the pipe's far end. */
final class Bytes {
  private Bytes() {}

  /** Endless, and with no cost of its own. As a filter, it stays on its side. */
  static final class Source extends FilterInputStream {
    Source() {
      super(InputStream.nullInputStream());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      return length;
    }
  }

  /** Takes a buffer's size and a volume. For each order, it reads or writes that much. */
  public static void main(String[] arguments) throws IOException {
    int bufferSize = Integer.parseInt(arguments[0]);
    long bytes = Long.parseLong(arguments[1]);
    InputStream in = new FileInputStream(FileDescriptor.in);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    for (int order = in.read(); order >= 0; order = in.read()) {
      if (order == 'r') {
        drain(in, bufferSize, bytes);
        out.write(order);
      } else {
        fill(out, bufferSize, bytes);
      }
    }
  }

  static void drain(InputStream in, int bufferSize, long bytes) throws IOException {
    byte[] buffer = new byte[bufferSize];
    for (long left = bytes; left > 0; ) {
      int count = in.read(buffer, 0, (int) Math.min(left, bufferSize));
      if (count < 0) {
        throw new EOFException();
      }
      left -= count;
    }
  }

  static void fill(OutputStream out, int bufferSize, long bytes) throws IOException {
    byte[] buffer = new byte[bufferSize];
    for (long left = bytes; left > 0; left -= bufferSize) {
      out.write(buffer, 0, (int) Math.min(left, bufferSize));
    }
    out.flush();
  }
}
