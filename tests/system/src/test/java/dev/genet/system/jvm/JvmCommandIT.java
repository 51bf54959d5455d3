package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.cli.Genet;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What stops a build of the trimmed JVM, or of an enclave on it. */
class JvmCommandIT {
  @TempDir Path folder;

  /** With an empty cache, and no tools. */
  private Outcome onBareMachine(List<String> arguments) {
    Stream<String> genet =
        Stream.of(
            App.jdkTool("java"),
            "-cp",
            System.getProperty("java.class.path"),
            Genet.class.getName());
    ProcessBuilder builder = new ProcessBuilder(Stream.concat(genet, arguments.stream()).toList());
    builder.environment().put("XDG_CACHE_HOME", folder.toString());
    builder.environment().put("PATH", folder.toString());
    return Outcome.of(builder);
  }

  private App program() throws IOException {
    return App.compile(
        folder, "public class Main { public static void main(String[] a) {} } class Vault {}");
  }

  @BeforeEach
  void needsAJdkThatHasOne() {
    Prerequisites.require(Runtime.version().feature() != 21, "JvmCommandIT", "JDK 17 or 25");
  }

  @Test
  void namesTheMissingPackages() {
    assertThat(onBareMachine(List.of("jvm")).refused())
        .contains("apt-get install autoconf bash binutils file g++ make patch unzip xz-utils zip");
  }

  @Test
  void refusesAnotherSource() throws IOException {
    Path other = Files.writeString(folder.resolve("other.tar.xz"), "other");
    assertThat(onBareMachine(List.of("jvm", "--source", other.toString())).refused())
        .contains(
            "has the SHA-256 d9298a10d1b0",
            "openjdk-%d_%<d.0.".formatted(Runtime.version().feature()),
            ".orig.tar.xz");
    assertThat(other).exists();
  }

  @Test
  void partitionSaysHowToBuildIt() throws IOException {
    App app = program().configure("Vault", "<Jvm compiler='C1'>trimmed</Jvm>");
    assertThat(onBareMachine(app.partitionArguments()).refused())
        .contains("genet jvm --compiler c1");
    assertThat(app.output).doesNotExist();
  }
}
