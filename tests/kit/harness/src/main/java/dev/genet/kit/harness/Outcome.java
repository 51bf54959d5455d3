package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.cli.Genet;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a command printed, and how it ended. */
public record Outcome(int status, String out, String err) {
  public static Outcome of(List<String> command) {
    return of(new ProcessBuilder(command));
  }

  public static Outcome of(ProcessBuilder builder) {
    try {
      Path out = Files.createTempFile("genet-out", null);
      Path err = Files.createTempFile("genet-err", null);
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        boolean ended = process.waitFor(10, TimeUnit.MINUTES);
        Outcome outcome =
            new Outcome(
                ended ? process.exitValue() : -1, Files.readString(out), Files.readString(err));
        assertThat(ended).as("%s ends, but so far: %s", builder.command(), outcome).isTrue();
        return outcome;
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Runs the genet command in this JVM. */
  public static Outcome ofGenet(List<String> arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Genet.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments.toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }

  /** Returns standard output. */
  public String succeeded() {
    return endedWith(0);
  }

  /** Returns standard output. */
  public String endedWith(int expected) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    return out;
  }

  /** Returns standard error. */
  public String refused() {
    endedWith(2);
    assertThat(err).doesNotContain("\tat ");
    return err;
  }
}
