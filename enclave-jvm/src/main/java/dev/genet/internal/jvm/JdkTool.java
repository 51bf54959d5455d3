package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the {@code java} command of the enclave's JDK, free of this machine's settings. */
public final class JdkTool {
  private JdkTool() {}

  /** Returns what it prints. {@code purpose} completes "It failed to". */
  public static String run(Path java, Path jdkHome, String purpose, List<String> arguments)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(java.toString()), arguments.stream()).toList())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new BadInputException(
          jdkHome,
          "failed to "
              + purpose
              + ". Name another build of that JDK with --jdk. It said:\n"
              + output.strip()
              + " [GEN411]");
    }
    return output;
  }
}
