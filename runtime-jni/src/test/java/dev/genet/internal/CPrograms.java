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
    String program = folder.resolve("program").toString();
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
                "-Isrc/main/c",
                "-I" + headers,
                "-I" + headers + "/linux",
                "-o",
                program));
    compile.addAll(List.of(compilerArguments));
    linesOf(new ProcessBuilder(compile));
    ProcessBuilder run = new ProcessBuilder(program);
    // The leak checker needs ptrace, which containers forbid.
    run.environment().put("ASAN_OPTIONS", "detect_leaks=0");
    return linesOf(run);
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
