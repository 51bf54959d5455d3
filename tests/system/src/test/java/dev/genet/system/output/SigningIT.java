package dev.genet.system.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The output folder: its signatures, its reproducibility, and its safety from failed builds. */
class SigningIT {
  @TempDir static Path shared;
  static App app;
  static Path keystore;
  static Path password;

  @BeforeAll
  static void partition() throws IOException {
    keystore =
        Jars.addKey(Jars.addKey(shared.resolve("keys.p12"), "release", "RSA"), "curve", "EC");
    password = Files.writeString(shared.resolve("password.txt"), Jars.PASSWORD + "\r\n");
    app = program(shared.resolve("app"));
    signWith(app, "release").succeeded();
  }

  private static App program(Path folder) throws IOException {
    return App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(new Entry().get()); } }",
            "class Entry { String get() { return java.security.Security.getProperty(\"unset\") == null ? \"ran\" : \"\"; } }")
        .configure("Entry");
  }

  private static Outcome signWith(App program, String alias) {
    return program.tryPartition(
        "--keystore",
        keystore.toString(),
        "--alias",
        alias,
        "--password-file",
        password.toString());
  }

  private static Outcome verify(App program) {
    return Outcome.ofGenet(List.of("verify", program.output.toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"release", "curve"})
  void jarsignerAndVerifyAcceptIt(String alias, @TempDir Path folder) throws IOException {
    App program = program(folder);
    assertThat(signWith(program, alias).succeeded())
        .contains("Signed by CN=" + alias)
        .doesNotContain("development");
    Outcome jarsigner =
        Outcome.of(
            List.of(
                App.jdkTool("jarsigner"),
                "-verify",
                "-strict",
                "-keystore",
                keystore.toString(),
                "-storepass",
                Jars.PASSWORD,
                program.output + "/enclave.jar",
                alias));
    assertThat(jarsigner.succeeded()).contains("jar verified");
    assertThat(verify(program).succeeded()).contains("CN=" + alias);
    program.same();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "enclave.jar",
        "report.json",
        "digests.txt",
        "digests.sig",
        "runtime/genet/launcher",
        "runtime/genet/libgenet.so",
        "runtime/genet/jvm-options.txt",
        "runtime/lib/modules",
        "runtime/lib/server/libjvm.so",
        "runtime/conf/security/java.security"
      })
  void changedFileStopsTheLaunch(String name) throws IOException {
    Path file = app.output.resolve(name);
    flipLastByte(file);
    try {
      assertRefused(name.equals("digests.sig") ? "digests.txt" : name);
    } finally {
      flipLastByte(file);
    }
  }

  @Test
  void addedFileStopsTheLaunch() throws IOException {
    Path added = Files.writeString(app.output.resolve("runtime/lib/libextra.so"), "");
    try {
      assertRefused("runtime/lib/libextra.so is not in the signed list");
    } finally {
      Files.delete(added);
    }
  }

  @Test
  void enclaveOfAnotherSignerIsRefused(@TempDir Path folder) throws IOException {
    App other = program(folder);
    assertThat(other.tryPartition().succeeded()).contains("development key");
    assertThat(other.report().signer().development()).isTrue();
    other.jvmOptions.add("-Dgenet.enclave=" + app.output);
    assertThat(other.partitioned().err()).contains("not signed by the key that host.jar pins");
  }

  @Test
  void sameInputsGiveTheSameBytesElsewhereAndTheFolderCanMove(@TempDir Path folder)
      throws IOException {
    App again = program(folder.resolve("other place é"));
    ProcessBuilder build =
        ColdGenet.command(
            folder,
            List.of("-Duser.timezone=Pacific/Auckland", "-Duser.language=tr"),
            again.partitionArguments("--keystore", keystore.toString(), "--alias", "release"));
    build.environment().put("GENET_KEYSTORE_PASSWORD", Jars.PASSWORD);
    Outcome.of(build).succeeded();
    for (String name : List.of("digests.txt", "digests.sig")) {
      assertThat(again.output.resolve(name)).hasSameBinaryContentAs(app.output.resolve(name));
    }

    again.output = Files.move(again.output, folder.resolve("moved é"));
    try (Stream<Path> files = Files.walk(again.output)) {
      assertThat(files)
          .noneMatch(Files::isSymbolicLink)
          .noneMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }
    again.environment.put("JAVA_TOOL_OPTIONS", "-Dprinted=once");
    assertThat(again.same()).isEqualTo("ran\n");
  }

  @Test
  void keystoreMistakesAreExplained() throws IOException {
    String wrong = Files.writeString(shared.resolve("wrong.txt"), "wrong").toString();
    assertThat(
            app.tryPartition("--keystore", keystore.toString(), "--password-file", wrong).refused())
        .contains("The password is wrong");
    assertThat(signWith(app, "relase").refused()).contains("curve, release");
    assertThat(app.tryPartition("--keystore", wrong, "--password-file", wrong).refused())
        .contains("is not a keystore");
    assertThat(app.tryPartition("--jdk", shared.toString()).refused()).contains("--jdk");
  }

  @Slow
  @Test
  void failedOrKilledBuildLeavesTheLastOutputWhole(@TempDir Path folder) throws Exception {
    App program = program(folder).partition("Entry");
    program.configure("Entyr").tryPartition().refused();
    verify(program).succeeded();

    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                App.CHECKOUT + "/tools/cli/target/genet.jar"));
    command.addAll(program.configure("Entry", "<Limits objects='99'/>").partitionArguments());
    Process build = new ProcessBuilder(command).start();
    assertThat(build.inputReader().lines().anyMatch(line -> line.startsWith("Laying out")))
        .isTrue();
    build.destroyForcibly().waitFor();
    verify(program).succeeded();

    program.partition("Entry", "<Limits objects='98'/>");
    assertThat(folder).isDirectoryNotContaining("glob:**/.genet-work*");
  }

  @Test
  void outputNeverEmptiesOtherPeoplesFiles(@TempDir Path folder) throws IOException {
    App program = program(folder).partition("Entry");
    Path notes = Files.writeString(program.output.resolve("notes.txt"), "mine");
    assertThat(program.tryPartition().refused()).contains("notes.txt");
    program.output = program.classes;
    assertThat(program.tryPartition().refused()).contains("Genet did not make it");
    assertThat(verify(program).refused()).contains("is not an output folder");
    assertThat(notes).hasContent("mine");
    assertThat(program.classes.resolve("Main.class")).exists();
  }

  private static void assertRefused(String named) {
    Outcome run = app.partitioned();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("EnclaveException", "did not start", named);
    Outcome check = verify(app);
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.err()).contains(named);
  }

  private static void flipLastByte(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(file.length() - 1);
      int last = file.read();
      file.seek(file.length() - 1);
      file.write(last ^ 1);
    }
  }
}
