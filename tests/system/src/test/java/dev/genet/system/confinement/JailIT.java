package dev.genet.system.confinement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the process back end denies. All that the enclave tries is aimed at this test's own things.
 */
class JailIT {
  private MountedApp mounted;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    mounted = new MountedApp(folder, "process");
  }

  @Test
  void aDeniedActionIsAnOrdinaryException() throws IOException {
    Files.createSymbolicLink(
        Files.createDirectory(mounted.file("open")).resolve("link"), mounted.file("private.txt"));
    List<String> lines =
        mounted.run(
            "read private.txt",
            "read open/link",
            "read sealing-key",
            "listen",
            "start",
            "read shown/c.txt");
    assertThat(lines.subList(0, 3))
        .allMatch(line -> line.matches("java.io.FileNotFoundException.*<Mount>.*"));
    assertThat(lines.get(3)).startsWith("java.net.SocketException").contains("no sockets");
    assertThat(lines.get(4)).startsWith("java.io.IOException");
    assertThat(lines.get(5)).isEqualTo("third");
  }

  @Test
  void theBuildWarnsOfWhatTheJailWillDeny() throws IOException {
    assertThat(mounted.app.report().warnings().toString())
        .contains("opens a socket", "starts a program")
        .doesNotContain("no <Mount>");
  }

  @Test
  void nativeCodeIsConfinedToo() {
    String include = System.getProperty("java.home") + "/include";
    compile(
        "probe.c",
        "shown/libprobe.so",
        "-shared",
        "-fPIC",
        "-I" + include,
        "-I" + include + "/linux");
    assertThat(mounted.one("load shown/libprobe.so"))
        .isEqualTo("fork no, signal no, socket no, dumpable no, shrink no, core 0");
  }

  @Test
  void everyThreadIsJailedAndNoPeerReadsTheMemory() throws Exception {
    ProcessBuilder command = restricted("ptrace", mounted.command("temporary text", "pid", "wait"));
    Process host = command.start();
    try {
      String pid = host.inputReader().lines().skip(1).findFirst().orElseThrow();
      try (Stream<Path> threads = Files.list(Path.of("/proc", pid, "task"))) {
        assertThat(threads.toList())
            .hasSizeGreaterThan(3)
            .allSatisfy(
                thread ->
                    assertThat(Files.readString(thread.resolve("status")))
                        .contains("NoNewPrivs:\t1", "Seccomp:\t2"));
      }
      assertThat(opensMemoryOf(Long.toString(host.pid()))).as("the host's, as a control").isTrue();
      assertThat(opensMemoryOf(pid)).isFalse();

      assertThat(mounted.file("tmp")).isNotEmptyDirectory();
      List<ProcessHandle> started = host.descendants().toList();
      host.destroyForcibly();
      for (int attempt = 0;
          attempt < 600 && mounted.file("tmp").toFile().list().length > 0;
          attempt++) {
        TimeUnit.MILLISECONDS.sleep(100);
      }
      assertThat(mounted.file("tmp")).as("after %s", started).isEmptyDirectory();
    } finally {
      host.destroyForcibly();
    }
  }

  @Test
  void withoutLandlockItStartsOnlyIfTheSignedOptionSaysSo() throws IOException {
    assertThat(Outcome.of(restricted("landlock", mounted.command("read private.txt"))).succeeded())
        .contains("lacks Landlock", "insecurePartialJail=\"true\"");

    mounted.reorder("backend process", "backend process\ninsecure partial-jail");
    assertThat(
            Outcome.of(restricted("landlock", mounted.command("read private.txt", "listen")))
                .succeeded())
        .containsSubsequence("not mounted", "SocketException");
    assertThat(mounted.one("read private.txt"))
        .as("where the kernel has it")
        .contains("Permission denied");
    Outcome release =
        Outcome.ofGenet(List.of("verify", mounted.app.output.toString(), "--release"));
    assertThat(release.out() + release.err()).contains("A release cannot have insecurePartialJail");
  }

  @Test
  void onAnOlderLandlockGramineRunsWithoutTheMachinesSockets(@TempDir Path folder)
      throws Exception {
    Prerequisites.requireGramine("JailIT's older Landlock");
    Prerequisites.require(
        !Outcome.of(restricted("socket-rules", doctor())).succeeded().contains("sockets open"),
        "JailIT's older Landlock",
        "the right to make namespaces");
    mounted = new MountedApp(folder, "gramine-direct");
    try (ServerSocketChannel own = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      own.bind(UnixDomainSocketAddress.of(mounted.file("socket")));
      Process host =
          restricted("socket-rules", mounted.command("read known/a.txt", "wait")).start();
      try {
        assertThat(host.inputReader().readLine()).isEqualTo("first");
        ProcessHandle gramine =
            host.children()
                .filter(child -> child.info().command().orElse("").endsWith("libpal.so"))
                .findFirst()
                .orElseThrow();
        Path seen = Path.of("/proc/" + gramine.pid() + "/root" + folder.toRealPath());
        assertThat(seen.toFile().list()).contains("known", "vault").doesNotContain("socket");
      } finally {
        host.destroyForcibly();
      }
    }
  }

  @Test
  void doctorSaysWhatEachBackEndLacks() {
    ProcessBuilder doctor = doctor();
    assertThat(Outcome.of(doctor).succeeded())
        .containsSubsequence(
            "process: can run here",
            "no hardware protection",
            "gramine-direct: cannot run here",
            "Install Gramine 1.9",
            "sgx: cannot run here");
    Outcome lesser = Outcome.of(restricted("landlock", doctor));
    assertThat(lesser.status()).isOne();
    assertThat(lesser.out())
        .containsSubsequence("process: ", "no Landlock", "gramine-direct: ", "local sockets open");
  }

  @Slow
  @Test
  void doctorSaysThatAGramineWithoutGlibcCannotBuild() throws IOException {
    mounted.write(
        "gramine-direct",
        "echo \"Gramine 1.9\"\nPAL_CMD=direct/loader\nLIBPAL_PATH="
            + mounted.file("direct/libpal.so"));
    assertThat(mounted.file("gramine-direct").toFile().setExecutable(true)).isTrue();
    assertThat(Outcome.of(doctor()).succeeded())
        .containsSubsequence("gramine-direct: cannot be built here", "built with glibc", "sgx: ");
  }

  private ProcessBuilder doctor() {
    ProcessBuilder doctor =
        new ProcessBuilder(
            App.jdkTool("java"),
            "-cp",
            System.getProperty("java.class.path"),
            "dev.genet.internal.cli.Genet",
            "doctor");
    doctor.environment().put("PATH", mounted.app.folder.toString());
    return doctor;
  }

  private boolean opensMemoryOf(String pid) {
    return Outcome.of(restricted("ptrace", new ProcessBuilder("cat", "/proc/" + pid + "/environ")))
            .status()
        == 0;
  }

  private ProcessBuilder restricted(String lack, ProcessBuilder command) {
    compile("restricted.c", "restricted");
    command.command().addAll(0, List.of(mounted.file("restricted").toString(), lack));
    return command;
  }

  private void compile(String source, String target, String... options) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "cc",
                "-o",
                mounted.file(target).toString(),
                App.CHECKOUT + "/tests/system/src/test/c/" + source));
    command.addAll(List.of(options));
    if (!Files.exists(mounted.file(target))) {
      Outcome.of(command).succeeded();
    }
  }
}
