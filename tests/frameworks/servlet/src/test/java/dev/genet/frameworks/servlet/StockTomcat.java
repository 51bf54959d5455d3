package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Tomcat as Apache ships it, started by its own script on a free port of the loopback. */
final class StockTomcat implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 300_000;
  private static final String MANAGER =
      "Authorization: Basic " + Base64.getEncoder().encodeToString("ada:test".getBytes(UTF_8));

  private final Path log;
  private final Process process;
  private final int port;

  static Path home(int version) {
    return Path.of(System.getProperty("tomcat" + version + ".home"));
  }

  /** It deploys what {@code base}/webapps holds. */
  StockTomcat(int version, Path base) throws Exception {
    Path conf = Files.createDirectories(base.resolve("conf"));
    Files.createDirectories(base.resolve("temp"));
    for (String file : List.of("web.xml", "context.xml", "catalina.properties")) {
      Files.copy(home(version).resolve("conf").resolve(file), conf.resolve(file));
    }
    for (String file : List.of("server.xml", "tomcat-users.xml")) {
      Files.copy(Wars.TEST_CLASSES.resolve("tomcat").resolve(file), conf.resolve(file));
    }
    log = base.resolve("log.txt");
    ProcessBuilder builder = new ProcessBuilder("sh", home(version) + "/bin/catalina.sh", "run");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("CATALINA_HOME", home(version).toString());
    builder.environment().put("CATALINA_BASE", base.toString());
    // The small heap shows that bodies stream. Soft references would hide whether a loader is free.
    builder
        .environment()
        .put(
            "CATALINA_OPTS",
            "-Xmx128m -XX:SoftRefLRUPolicyMSPerMB=0 -XX:+UseSerialGC -XX:TieredStopAtLevel=1");
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      awaitLog("Server startup in");
      Matcher bound = Pattern.compile("-auto-1-(\\d+)").matcher(log());
      assertThat(bound.find()).as(log()).isTrue();
      port = Integer.parseInt(bound.group(1));
    } catch (Exception | AssertionError e) {
      process.destroyForcibly();
      throw e;
    }
  }

  Socket connect() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(PATIENCE_MILLIS);
    return socket;
  }

  Reply send(Request request) throws IOException {
    try (Socket socket = connect()) {
      socket.getOutputStream().write(request.toBytes());
      return Reply.read(socket.getInputStream());
    }
  }

  Reply get(String path) throws IOException {
    return send(Request.of("GET", path));
  }

  /** Returns the lines after the manager's "OK". */
  List<String> manage(String command) throws IOException {
    String answer = send(Request.of("GET", "/manager/text/" + command).with(MANAGER)).text();
    assertThat(answer).as(log()).startsWith("OK");
    return answer.lines().skip(1).toList();
  }

  List<ProcessHandle> enclaves() {
    return process.children().toList();
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  void awaitLog(String text) throws Exception {
    await(text, () -> log().contains(text));
  }

  void await(String what, Callable<Boolean> condition) throws Exception {
    for (int waited = 0; !condition.call(); waited += 50) {
      if (waited > PATIENCE_MILLIS || !process.isAlive()) {
        throw new AssertionError("Still waiting for: " + what + "\n" + log());
      }
      Thread.sleep(50);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join().destroyForcibly();
  }
}
