package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.cli.Genet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** {@code genet provision} in a process of its own, on loopback. */
public final class Owner implements AutoCloseable {
  public final String address;

  private final Process process;
  private final Path log;

  public static String ruleOf(Path key) {
    return Outcome.ofGenet(List.of("owner-key", key.toString())).succeeded().strip();
  }

  /** It leaves the credential in the file of that name, beside the key. */
  public Owner(Path key, String... options) throws IOException, InterruptedException {
    this(key, List.of("--insecure-simulated", "--credential", "credential"), options);
  }

  public Owner(Path key, List<String> trust, String... options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Genet.class.getName(),
                "provision",
                "--owner",
                key.toString(),
                "--listen",
                "127.0.0.1:0"));
    command.addAll(trust);
    command.addAll(List.of(options));
    log = Files.createTempFile(key.getParent(), "provision", null);
    process =
        new ProcessBuilder(command)
            .directory(key.resolveSibling(".").toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (!log().matches("(?s).*Listening at .*\n.+\n.*")) {
      assertThat(process.waitFor(50, TimeUnit.MILLISECONDS)).as(log()).isFalse();
    }
    address = log().replaceFirst("(?s).*Listening at (\\S+).*", "$1");
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  public long grants() throws IOException {
    return log().lines().filter(line -> line.startsWith("Granted")).count();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
