package com.example.throughput;

import com.example.tomcat.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.catalina.LifecycleException;

/** A Tomcat in a JVM of its own, which ends with its input and so never outlives the benchmark. */
public final class TomcatProcess implements AutoCloseable {
  private static final String LISTENING = "port: ";

  private final Process process;
  private final int port;

  TomcatProcess(String java, String... wars) throws IOException {
    List<String> command = new ArrayList<>(List.of(java, "-Dgenet.cache=cache"));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), TomcatProcess.class.getName()));
    command.addAll(List.of(wars));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    port = awaitPort(process.inputReader());
  }

  /** Serves each WAR that is given under its own name, and prints the port. */
  public static void main(String[] wars) throws IOException, LifecycleException {
    try (Server server = new Server()) {
      for (String war : wars) {
        server.addWar("/" + war, Path.of(war));
      }
      System.out.println(LISTENING + server.start());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }

  /** Gramine mixes Tomcat's errors into its output, so all but the port is passed on. */
  private static int awaitPort(BufferedReader output) throws IOException {
    for (String line; (line = output.readLine()) != null; ) {
      if (line.startsWith(LISTENING)) {
        new Thread(() -> output.lines().forEach(System.err::println)).start();
        return Integer.parseInt(line.substring(LISTENING.length()));
      }
      System.err.println(line);
    }
    throw new IOException("Tomcat did not start.");
  }

  URI addressOf(String war) {
    return URI.create("http://localhost:" + port + "/" + war + "/");
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
