package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each program in the resource folder {@code libraries} runs with no rule but its entry class. */
@Slow
class LibraryCorpusIT {
  private static final Path CORPUS =
      App.CHECKOUT.resolve("tests/system/src/test/resources/libraries");
  private static final String USUAL =
      "bc-fips,caffeine,hibernate-validator,jjwt,onnxruntime,sqlite";
  private static final String MAIN =
      """
      package app;
      public class Main { public static void main(String[] a) throws Exception { System.out.println(Work.run() + Work.run()); } }""";

  @TempDir static Path resolved;

  static List<String> libraries() {
    String chosen = System.getProperty("genet.libraries", USUAL);
    return Stream.of(chosen.equals("all") ? CORPUS.toFile().list() : chosen.split(","))
        .sorted()
        .toList();
  }

  /** Each gets the versions that Maven would give a project of its own. */
  @BeforeAll
  static void resolve() throws IOException {
    for (String name : libraries()) {
      String dependencies =
          Files.readAllLines(CORPUS.resolve(name + "/dependencies.txt")).stream()
              .map(LibraryCorpusIT::dependency)
              .collect(Collectors.joining());
      writePom(resolved.resolve(name), "<dependencies>" + dependencies + "</dependencies>");
    }
    writePom(
        resolved,
        libraries().stream()
            .collect(
                Collectors.joining(
                    "</module><module>", "<modules><module>", "</module></modules>")));
    Outcome.of(
            new ProcessBuilder(
                    System.getProperty("genet.mavenHome") + "/bin/mvn",
                    "--batch-mode",
                    "--quiet",
                    "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                    "-Dmdep.outputFile=classpath.txt",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath")
                .directory(resolved.toFile()))
        .succeeded();
  }

  /**
   * From {@code group:artifact:version}, perhaps with {@code :classifier} and {@code without
   * GROUP}.
   */
  private static String dependency(String line) {
    String[] words = line.split(" without ", -1);
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier>"
            .formatted((Object[]) (words[0] + ":").split(":", -1))
        + (words.length == 1
            ? ""
            : "<exclusions><exclusion><groupId>"
                + words[1]
                + "</groupId><artifactId>*</artifactId></exclusion></exclusions>")
        + "</dependency>";
  }

  private static void writePom(Path folder, String body) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve("pom.xml"),
        "<project><modelVersion>4.0.0</modelVersion><groupId>corpus</groupId><artifactId>%s</artifactId><version>1</version><packaging>pom</packaging>%s</project>"
            .formatted(folder.getFileName(), body));
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void runsWithNoRule(String name, @TempDir Path folder) throws IOException {
    String jars = Files.readString(resolved.resolve(name + "/classpath.txt"));
    App app = App.empty(folder).mainClass("app.Main");
    app.classPath.addAll(List.of(jars.split(":")));
    App.javac(
        app.classes,
        List.of("-proc:none", "-cp", jars),
        MAIN,
        Files.readString(CORPUS.resolve(name + "/app/Work.java")));
    app.partition(
        name.equals("bc-fips") ? new String[] {"Work", App.UNTRACKED} : new String[] {"Work"});

    // Not standard error, where some log the time.
    assertThat(app.inEnclave().succeeded()).isEqualTo(app.plain().succeeded());
    assertThat(app.report().warnings()).isEmpty();
    if (name.equals("jjwt")) {
      app.assertKeepsAtMost(6_950, 49_500);
    }
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
  }
}
