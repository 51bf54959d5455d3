package dev.genet.system.runtime;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A running program that answers each line of its input with a line that starts with "= ". */
final class SteeredHost implements AutoCloseable {
  private static final String MARK = "= ";

  private final Process process;
  private final Path errors;

  SteeredHost(Path folder, Object... javaArguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(App.jdkTool("java"), "-XX:TieredStopAtLevel=1"));
    for (Object argument : javaArguments) {
      command.add(argument.toString());
    }
    errors = Files.createTempFile(folder, "errors", null);
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
  }

  String ask(String line) throws IOException {
    process.outputWriter().append(line).append('\n').flush();
    // Under Gramine, what the enclave's JVM says is on this stream too.
    for (String answer; (answer = process.inputReader().readLine()) != null; ) {
      if (answer.startsWith(MARK)) {
        return answer.substring(MARK.length());
      }
    }
    return "The host has ended: " + Files.readString(errors);
  }

  /** Ends its input, and returns its exit status. */
  int finish() throws IOException {
    process.outputWriter().close();
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
