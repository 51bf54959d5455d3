package com.example.throughput;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;

/** Repeats one request over one connection. It is lean, since a slow client hides a slow server. */
final class Client implements AutoCloseable {
  static final String BODY = "x".repeat(256);

  private static final String LENGTH = "Content-Length: ";

  private final Socket socket;
  private final InputStream in;
  private final byte[] request;

  Client(String method, URI servlet) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), servlet.getPort());
    socket.setTcpNoDelay(true);
    in = new BufferedInputStream(socket.getInputStream());
    String head =
        method
            + " "
            + servlet.getPath()
            + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\n";
    request = (head + LENGTH + BODY.length() + "\r\n\r\n" + BODY).getBytes(ISO_8859_1);
  }

  /** Returns the answer's body. */
  byte[] call() throws IOException {
    socket.getOutputStream().write(request);
    String status = line();
    if (!status.startsWith("HTTP/1.1 200")) {
      throw new IOException("The server answered " + status);
    }
    int length = 0;
    for (String header = line(); !header.isEmpty(); header = line()) {
      if (header.startsWith(LENGTH)) {
        length = Integer.parseInt(header.substring(LENGTH.length()));
      }
    }
    return in.readNBytes(length);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("The server closed the connection.");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }
}
