package com.example.jmh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One byte to another thread and back, over TCP. */
@State(Scope.Thread)
public class Loopback {
  private final Socket socket = new Socket();

  @Setup
  public void connect() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      socket.setTcpNoDelay(true);
      socket.connect(server.getLocalSocketAddress());
      Socket far = server.accept();
      far.setTcpNoDelay(true);
      new Thread(new FutureTask<>(() -> far.getInputStream().transferTo(far.getOutputStream())))
          .start();
    }
  }

  @Benchmark
  public int roundTrip() throws IOException {
    socket.getOutputStream().write(0);
    return socket.getInputStream().read();
  }

  @TearDown
  public void close() throws IOException {
    socket.close();
  }
}
