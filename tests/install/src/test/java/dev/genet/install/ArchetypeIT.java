package dev.genet.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.Containers;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archetype's project, made and built with only the archive's Maven artifacts. */
@Slow
class ArchetypeIT {
  private static final String UNIT_TEST_PASSED =
      "Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*VaultTest";
  private static final String ENCLAVE_TESTS_PASSED =
      "Tests run: 2, Failures: 0, Errors: 0, Skipped: 0.*VaultIT";

  @TempDir static Path folder;
  static User user;

  @BeforeAll
  static void generate() throws IOException {
    user = new User(folder);
    user.install();
    user.run(
            """
            cp -R "$GENET/maven/dev" "$REPOSITORY"
            mvn -B org.apache.maven.plugins:maven-archetype-plugin:%s:generate \\
              -DarchetypeGroupId=dev.genet -DarchetypeArtifactId=genet-archetype -DarchetypeVersion=$VERSION \\
              -DarchetypeCatalog=local -DgroupId=example.acme -DartifactId=vault -Dversion=1
            """
                .formatted(System.getProperty("genet.archetypePluginVersion")))
        .succeeded();
  }

  @AfterAll
  static void leave() throws IOException {
    user.unlinkDownloads();
  }

  @Test
  void buildsTestsAndRunsPartitioned() {
    assertThat(user.run(inCopy("linux") + "mvn -B verify").succeeded())
        .containsPattern(UNIT_TEST_PASSED)
        .containsPattern(ENCLAVE_TESTS_PASSED)
        .contains("files are as signed")
        .doesNotContain("[WARNING]");
    assertThat(
            user.run(
                    "\"$JDK/bin/java\" -Dgenet.cache=cache -jar linux/target/vault-1-genet.jar a b")
                .succeeded())
        .matches("Tag of a b: [0-9a-f]{64}\nVerified: true\n");
    assertThat(folder.resolve("cache")).isNotEmptyDirectory();
  }

  @Test
  void mavenMayRunOnJava25WithAToolchain() throws IOException {
    String on25 = User.onJava25("ArchetypeIT's newest Maven");
    Files.writeString(
        folder.resolve("toolchains.xml"),
        """
        <toolchains><toolchain>
          <type>jdk</type>
          <provides><version>%d</version></provides>
          <configuration><jdkHome>%s</jdkHome></configuration>
        </toolchain></toolchains>
        """
            .formatted(User.RELEASE, User.JDK));
    String build =
        "mvn -B -V -t ../toolchains.xml org.apache.maven.plugins:maven-toolchains-plugin:3.2.0:select-jdk-toolchain"
            + " -Dtoolchain.jdk.discover=false -Dtoolchain.jdk.version="
            + User.RELEASE
            + " verify";
    assertThat(user.run(inCopy("25") + on25 + build).succeeded())
        .contains("Java version: 25", "files are as signed")
        .containsPattern(ENCLAVE_TESTS_PASSED)
        .doesNotContainPattern("WARNING.*dev\\.genet");
    assertThat(folder.resolve("25/target/genet/report.json"))
        .content()
        .containsPattern("\"jdk\": ?\"" + User.RELEASE);
  }

  @Test
  void java25ProjectBecomesAnImageThatRuns() throws IOException {
    Containers.require("ArchetypeIT's image");
    Containers.baseIn(folder.resolve("base"), Prerequisites.requireJava(25, "ArchetypeIT's image"));
    String build =
        """
        sed -i 's|release>17<|release>25<|; s|<goal>archive</goal>|&<goal>image</goal>|' pom.xml
        sed -i 's|public static void main|void main|; /private Main/d' src/main/java/example/acme/Main.java
        mvn -B package -DskipTests -Dgenet.base=../base/base.tar -Dgenet.imageName=acme/vault:1
        "$GENET/bin/genet" verify target/genet-image.tar
        """;
    assertThat(user.run(inCopy("image") + User.onJava25("ArchetypeIT's image") + build).succeeded())
        .contains("Image: acme/vault:1", "holds this enclave");
    assertThat(Containers.run(folder.resolve("image/target/genet-image.tar"), "a", "b").succeeded())
        .matches("Tag of a b: [0-9a-f]{64}\nVerified: true\n");
  }

  @Test
  void skipLeavesNothingToDeployAndAMacCompilesAndTests() throws IOException {
    Path target = folder.resolve("skip/target");
    assertThat(
            user.run(
                    inCopy("skip")
                        + """
                        mkdir target; echo 'of an earlier build' >target/vault-1-genet.jar
                        mvn -B -Dgenet.skip -DaltDeploymentRepository=here::file:published deploy
                        """)
                .succeeded())
        .containsPattern(UNIT_TEST_PASSED)
        .contains("nothing to install or deploy");
    assertThat(target).isDirectoryNotContaining("glob:**.jar");
    assertThat(folder.resolve("skip/published")).doesNotExist();
    assertThat(folder.resolve("repository/example/acme/vault")).doesNotExist();

    // With the jvm goal, whose phase comes before compiling.
    user.run("cd skip; rm -r target; sed -i 's|<goal>archive<|<goal>jvm</goal>&|' pom.xml")
        .succeeded();
    assertThat(user.run(User.ON_A_MAC + "cd skip; mvn -B -o package").endedWith(1))
        .containsPattern(UNIT_TEST_PASSED)
        .contains("runs Mac OS X", "only on Linux", "-Dgenet.skip");
    user.run(User.ON_A_MAC + "cd skip; mvn -B -o -Dgenet.skip verify").succeeded();
    assertThat(target).isDirectoryNotContaining("glob:**.jar");
  }

  private static String inCopy(String name) {
    return "cp -R vault " + name + "; cd " + name + "\n";
  }
}
