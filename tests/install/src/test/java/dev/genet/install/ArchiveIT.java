package dev.genet.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked and moved to a path with a space, and called through a link. */
@Slow
class ArchiveIT {
  private static final String PARTITIONED = "Java " + User.RELEASE + " in the enclave\n";

  @TempDir static Path folder;
  static User user;
  static Path home;

  @BeforeAll
  static void installAndPartition() throws IOException {
    user = new User(folder);
    home = user.install();
    user.writeProgram();
    user.run(
            """
            ln -s 'my tools/genet/bin/genet' genet
            "$JDK/bin/jar" --create --file app.jar --main-class Main -C classes .
            ./genet partition --config genet.xml --archive app.jar --output out
            """)
        .succeeded();
  }

  @AfterAll
  static void leave() throws IOException {
    user.unlinkDownloads();
  }

  @Test
  void partitionsAndVerifies() {
    assertThat(
            user.run(
                    "\"$JDK/bin/java\" --enable-native-access=ALL-UNNAMED -cp out/host.jar:classes Main")
                .succeeded())
        .isEqualTo(PARTITIONED);
    assertThat(user.run("here=$PWD; cd /; \"$here/genet\" verify \"$here/out\"").succeeded())
        .contains("files are as signed");
    assertThat(user.run("PATH=$GENET/bin:$PATH; genet --version").succeeded())
        .isEqualTo("genet " + User.VERSION + "\n");
  }

  @Test
  void commandWritesTheSameBytesOnJava25() {
    String on25 = User.onJava25("ArchiveIT's tool");
    String partition =
        "./genet partition --config genet.xml --archive app.jar --output out25 --archive-output 25.jar";

    assertThat(
            user.run(
                    on25
                        + partition
                        + """
                         --jdk "$JDK"
                        diff -r out out25
                        cmp app-genet.jar 25.jar
                        ./genet verify out25
                        ./genet inspect out25
                        """)
                .succeeded())
        .doesNotContain("WARNING");
  }

  @Test
  void jarRunsOnJava25WithoutAWarning() {
    assertThat(runJarOn(Prerequisites.requireJava(25, "ArchiveIT's newest host")))
        .isEqualTo(PARTITIONED);
  }

  @Test
  void java8RunsTheJarAndIsRefusedByTheCommand() {
    Path java8 = Prerequisites.requireJava(8, "ArchiveIT's oldest host");
    assertThat(runJarOn(java8)).isEqualTo(PARTITIONED);
    assertThat(user.run("JAVA_HOME='" + java8 + "' ./genet --version").endedWith(2))
        .contains("is too old", "Java 17 or later");
  }

  @Test
  void missingJavaIsNamed() {
    assertThat(user.run("JAVA_HOME=$PWD/none ./genet --version").endedWith(2))
        .contains("There is no java in", "/none", "set JAVA_HOME");
  }

  @Test
  void macAuditsButDoesNotPartition() {
    assertThat(user.run(User.ON_A_MAC + "./genet verify out").succeeded())
        .contains("files are as signed");
    for (String command :
        List.of("doctor", "partition --config genet.xml --classpath classes --output mac")) {
      assertThat(user.run(User.ON_A_MAC + "./genet " + command).endedWith(2))
          .contains("runs Mac OS X", "only on Linux");
    }
    assertThat(folder.resolve("mac")).doesNotExist();
  }

  @Test
  void bashCompletesCommandsAndOptions() {
    Prerequisites.requireCommand("bash", "ArchiveIT's completion");
    assertThat(completionsOf("veri")).containsExactlyInAnyOrder("verify", "verify-quote");
    assertThat(completionsOf("partition --arch"))
        .containsExactlyInAnyOrder("--archive", "--archive-output");
  }

  @Test
  void holdsTheLibrariesThatTheCommandNames() throws IOException {
    try (JarFile command = new JarFile(home.resolve("genet.jar").toFile())) {
      assertThat(namesIn(home.resolve("lib")).stream().map(name -> "lib/" + name))
          .containsExactlyInAnyOrder(
              command.getManifest().getMainAttributes().getValue("Class-Path").split(" "));
    }
  }

  @Test
  void everyLibraryHasItsLicence() throws IOException {
    Path licenses = home.resolve("licenses");
    String list = Files.readString(licenses.resolve("THIRD-PARTY.txt"));
    String notices = Files.readString(licenses.resolve("README.txt"));
    List<String> libraries =
        namesIn(home.resolve("lib")).stream().filter(jar -> !jar.startsWith("genet-")).toList();
    assertThat(libraries).isNotEmpty();
    for (String jar : libraries) {
      String library = jar.replaceFirst("-\\d.*", "");
      Matcher line = Pattern.compile("\\((.*?)\\) .*:" + library + ":").matcher(list);
      assertThat(line.find()).as("%s is listed", jar).isTrue();
      String licence = line.group(1);
      if (!Files.isDirectory(licenses.resolve(library + "/META-INF"))) {
        assertThat(licenses.resolve(licence + ".txt")).content().doesNotContain("${");
        if (licence.startsWith("LGPL")) {
          assertThat(licenses.resolve("sources/" + jar.replace(".jar", "-sources.jar"))).exists();
        } else if (!licence.equals("Apache-2.0")) {
          assertThat(notices)
              .containsPattern(" " + library + "(, .*)?\n +" + licence + ", Copyright");
        }
      }
    }
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(licenses.resolve("GPL-2.0.txt")).content().contains("Version 2, June 1991");
    assertThat(licenses.resolve("bcel/META-INF/NOTICE.txt")).exists();
  }

  @Test
  void mavenArtifactsAreTheProductWithSourcesAndJavadoc() throws IOException {
    Path group = home.resolve("maven/dev/genet");
    assertThat(namesIn(group))
        .contains(
            "genet-parent",
            "genet-runtime",
            "genet-maven-plugin",
            "genet-gradle-plugin",
            "genet-archetype")
        .noneMatch(name -> name.matches(".*(sample|benchmark|-test|record).*"));
    for (String artifact : namesIn(group)) {
      assertThat(fileOf(artifact, ".pom")).content().contains("<name>Genet", "<description>");
      if (!artifact.equals("genet-parent") && !artifact.equals("dev.genet.gradle.plugin")) {
        assertThat(fileOf(artifact, ".pom")).content().contains("<genet.unpublished>false<");
        // The archetype has a project's sources and no class, and an integration may be only rules.
        boolean hasClasses =
            entriesOf(artifact, ".jar").stream().anyMatch(name -> name.endsWith(".class"));
        String source = hasClasses || artifact.equals("genet-archetype") ? ".java" : ".txt";
        assertThat(entriesOf(artifact, "-sources.jar")).anyMatch(name -> name.endsWith(source));
        if (hasClasses) {
          assertThat(entriesOf(artifact, "-javadoc.jar")).contains("index.html");
        }
      }
    }
    assertThat(entriesOf("genet-runtime", "-javadoc.jar"))
        .contains("dev/genet/Enclave.html")
        .noneMatch(name -> name.contains("/internal/"));
    assertThat(entriesOf("genet-runtime", "-sources.jar"))
        .anyMatch(name -> name.endsWith("launcher.c"));
  }

  private static String runJarOn(Path jdk) {
    return user.run("'" + jdk + "/bin/java' -Dgenet.cache=cache -jar app-genet.jar").succeeded();
  }

  private static List<String> completionsOf(String typed) {
    return user.run(
            """
            bash -c '
              compopt() { :; } # The real one works only at a prompt.
              source "$GENET/completion/genet.bash"
              COMP_LINE="genet %s"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
              $(complete -p genet | sed "s/.*-F \\([^ ]*\\).*/\\1/")
              for word in "${COMPREPLY[@]}"; do echo "$word"; done'
            """
                .formatted(typed))
        .succeeded()
        .lines()
        .toList();
  }

  private static Path fileOf(String artifact, String suffix) {
    return home.resolve(
        "maven/dev/genet/%1$s/%2$s/%1$s-%2$s%3$s".formatted(artifact, User.VERSION, suffix));
  }

  private static List<String> entriesOf(String artifact, String suffix) throws IOException {
    try (JarFile jar = new JarFile(fileOf(artifact, suffix).toFile())) {
      return jar.stream().map(JarEntry::getName).toList();
    }
  }

  private static List<String> namesIn(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
