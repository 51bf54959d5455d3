package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tool, the host and the enclave each on a JDK of its own. */
class MixedJdksIT {
  private static final String BOX =
      "public class Box { public String version(java.util.List<Integer> list) { return list + System.getProperty(\"java.specification.version\"); } }";
  private static final String MAIN =
      "public class Main { public static void main(String[] a) { System.out.println(new Box().version(java.util.List.of(1))); } }";

  @TempDir Path folder;

  private void compileWith(Path jdk, App app, String source) throws IOException {
    Path file = Files.writeString(folder.resolve("Main.java"), source);
    String classes = app.classes.toString();
    Outcome.of(List.of(jdk + "/bin/javac", "-cp", classes, "-d", classes, file.toString()))
        .succeeded();
  }

  private App boxFor17() throws IOException {
    App app = App.empty(folder);
    App.javac(app.classes, List.of("--release", "17"), BOX, MAIN);
    return app;
  }

  @Slow
  @ParameterizedTest
  @ValueSource(ints = {21, 25})
  void enclaveRunsOnTheJdkThatIsNamed(int release) throws IOException {
    Path jdk = Prerequisites.requireJava(release, "MixedJdksIT");
    App app = boxFor17().configure("Box", App.tracking("explicit"));
    app.tryPartition("--jdk", jdk.toString()).succeeded();
    assertThat(app.inEnclave().out()).isEqualTo("[1]" + release + "\n");
    List<String> verify =
        List.of("verify", app.output.toString(), "--against", app.classes.toString());
    assertThat(Outcome.ofGenet(verify).succeeded())
        .contains("methods are the original's with tracking code");
    List<String> withJdk = List.of("verify", app.output.toString(), "--jdk", jdk.toString());
    assertThat(Outcome.ofGenet(withJdk).succeeded())
        .contains("The class-data archive is what that JDK makes");
    assertThat(
            Outcome.ofGenet(List.of("sbom", app.output.toString()))
                .succeeded()
                .contains("pkg:maven/org.ow2.asm/asm"))
        .isEqualTo(release == 25);
  }

  @Slow
  @Test
  void hostsClassesMayBeNewerThanTheEnclave() throws IOException {
    Path java25 = Prerequisites.requireJava(25, "MixedJdksIT");
    Path java21 = Prerequisites.requireJava(21, "MixedJdksIT");
    App app = boxFor17().hostOn(java25).configure("Box");
    compileWith(
        java25,
        app,
        """
        import module java.base;
        void main() {
          List<Integer> sums = Stream.of(1, 2).gather(Gatherers.scan(() -> 0, Integer::sum)).toList();
          IO.println(switch ((Object) sums) { case List<?> _ -> new Box().version(sums.reversed()); default -> ""; });
        }""");
    app.tryPartition("--jdk", java21.toString()).succeeded();
    assertThat(app.inEnclave().out()).isEqualTo("[3, 1]21\n");

    compileWith(java25, app, MAIN + BOX.replace("public class", "class"));
    assertThat(app.tryPartition("--jdk", java21.toString()).refused())
        .contains("Box", "compiled for Java 25", "--release 21", "name a JDK 25");
  }

  @Slow
  @Test
  void trimmedJvmIsNotFor21() throws IOException {
    String java21 = Prerequisites.requireJava(21, "MixedJdksIT").toString();
    assertThat(
            boxFor17()
                .configure("Box", "<Jvm>trimmed</Jvm>")
                .tryPartition("--jdk", java21)
                .refused())
        .contains("needs JDK 17 or 25");
    assertThat(Outcome.ofGenet(List.of("jvm", "--jdk", java21)).refused())
        .contains("needs JDK 17 or 25");
  }

  @Test
  void jdkBetweenTheSupportedOnesNamesThem() throws IOException {
    Path jdk = folder.resolve("jdk");
    for (String file : List.of("bin/java", "lib/classlist", "lib/server/libjvm.so")) {
      Files.createDirectories(jdk.resolve(file).getParent());
      Files.createFile(jdk.resolve(file));
    }
    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"23.0.2\"\n");
    assertThat(boxFor17().configure("Box").tryPartition("--jdk", jdk.toString()).refused())
        .contains("is Java 23.0.2", "needs 17, 21 or 25");
  }
}
