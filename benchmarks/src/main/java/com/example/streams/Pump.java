package com.example.streams;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The entry class, which only moves bytes. */
final class Pump {
  private Pump() {}

  static void drain(InputStream in, int bufferSize, long bytes) throws IOException {
    Bytes.drain(in, bufferSize, bytes);
  }

  static void fill(OutputStream out, int bufferSize, long bytes) throws IOException {
    Bytes.fill(out, bufferSize, bytes);
  }

  static InputStream source() {
    return new Bytes.Source();
  }

  static OutputStream sink() {
    return OutputStream.nullOutputStream();
  }
}
