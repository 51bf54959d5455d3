package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles and runs test programs in C. */
final class CPrograms {
  private CPrograms() {}

  /** Returns what the program printed. */
  static List<String> run(Path folder, String... compilerArguments)
      throws IOException, InterruptedException {
    ProcessBuilder run = new ProcessBuilder(compile(folder.resolve("program"), compilerArguments));
    // The leak checker needs ptrace, which containers forbid.
    run.environment().put("ASAN_OPTIONS", "detect_leaks=0");
    return linesOf(run);
  }

  /** Returns the path of the output. */
  static String compile(Path output, String... compilerArguments)
      throws IOException, InterruptedException {
    String headers = System.getProperty("java.home") + "/include";
    List<String> compile =
        new ArrayList<>(
            List.of(
                "cc",
                "-O2",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-D_GNU_SOURCE",
                "-Inative/src/main/c",
                "-I" + headers,
                "-I" + headers + "/linux",
                "-o",
                output.toString()));
    compile.addAll(List.of(compilerArguments));
    linesOf(new ProcessBuilder(compile));
    return output.toString();
  }

  private static List<String> linesOf(ProcessBuilder command)
      throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    List<String> lines = process.inputReader().lines().limit(10_000).toList();
    process.getInputStream().close();
    assertThat(process.waitFor()).as(String.join("\n", lines)).isZero();
    return lines;
  }
}
