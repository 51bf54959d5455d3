package dev.genet.system.output;

import dev.genet.kit.harness.App;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The genet command in a new JVM with an empty cache, so that every stage runs there. */
final class ColdGenet {
  private ColdGenet() {}

  static ProcessBuilder command(Path folder, List<String> jvmOptions, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"),
                "@" + App.CHECKOUT + "/bin/jvm.options",
                "@" + App.CHECKOUT + "/bin/build.options"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-jar", App.CHECKOUT + "/tools/cli/target/genet.jar"));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("GENET_BUILD_CACHE", folder + "/build-cache");
    return builder;
  }
}
