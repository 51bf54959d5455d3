package dev.genet.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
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
                    "\"$JDK_17/bin/java\" -Dgenet.cache=cache -jar linux/target/vault-1-genet.jar a b")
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
          <provides><version>17</version></provides>
          <configuration><jdkHome>%s</jdkHome></configuration>
        </toolchain></toolchains>
        """
            .formatted(User.JDK_17));
    assertThat(user.run(inCopy("25") + on25 + "mvn -B -V -t ../toolchains.xml verify").succeeded())
        .contains("Java version: 25", "files are as signed")
        .containsPattern(ENCLAVE_TESTS_PASSED)
        .doesNotContainPattern("WARNING.*dev\\.genet");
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
