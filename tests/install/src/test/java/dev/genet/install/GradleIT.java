package dev.genet.install;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Containers;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Gradle plugin in a real Gradle, with only the distribution's Maven artifacts. */
@Slow
class GradleIT {
  private static final String GRADLE =
      "export GRADLE_USER_HOME=\"$PWD/gradle-home\" BASE=\"$PWD/base/base.tar\"\n";

  @TempDir static Path folder;
  static User user;

  @BeforeAll
  static void install() throws IOException {
    user = new User(folder);
    Prerequisites.requireCommand("gradle", "GradleIT");
    user.install();
    Files.writeString(
        Files.createDirectory(folder.resolve("gradle-home")).resolve("gradle.properties"),
        """
        org.gradle.configuration-cache=true
        org.gradle.caching=true
        org.gradle.console=plain
        org.gradle.warning.mode=fail
        org.gradle.daemon.idletimeout=600000
        org.gradle.java.installations.auto-detect=false
        org.gradle.java.installations.auto-download=false
        org.gradle.java.installations.fromEnv=JAVA_25
        systemProp.maven.repo.local=%s/repository
        systemProp.javax.net.ssl.trustStore=%s
        """
            .formatted(folder, User.TRUST_STORE));
    user.run(
            """
            cp -R "$GENET/maven/dev" "$REPOSITORY"
            cp -R "$CHECKOUT"/tests/install/src/test/resources/* .
            find groovy kotlin -name 'build.gradle*' | xargs sed -i "s/@VERSION@/$VERSION/"
            """)
        .succeeded();
  }

  @AfterAll
  static void leave() throws IOException {
    user.run(GRADLE + "gradle --stop");
    user.unlinkDownloads();
  }

  private static Outcome gradle(String project, String words) {
    return user.run(GRADLE + "cd " + project + "; gradle " + words);
  }

  @Test
  void groovyBuildOnJava25BecomesAnImageThatRuns() throws IOException {
    Containers.require("GradleIT's image");
    Path java25 = Prerequisites.requireJava(25, "GradleIT's toolchain");
    user.export("JAVA_25", java25.toString());
    Containers.baseIn(folder.resolve("base"), java25);
    assertThat(gradle("groovy", "build genetImage").succeeded())
        .contains(
            "files are as signed", "The one file to deploy is", "Configuration cache entry stored")
        .doesNotContain("WARNING", "SLF4J");
    Path build = folder.resolve("groovy/app/build");
    assertThat(build.resolve("test-results/genetTest/TEST-PartitionedTest.xml"))
        .content()
        .contains("tests=\"1\" skipped=\"0\" failures=\"0\"");
    assertThat(build.resolve("genet/provenance.json"))
        .content()
        .contains("org.apache.commons:commons-lang3:3.14.0", "com.example:app:1.0");
    assertThat(Containers.run(build.resolve("genet-image.tar")).succeeded())
        .isEqualTo("hello [2, 1] in the enclave on 25\n");

    assertThat(gradle("groovy", "build genetImage").succeeded())
        .contains(
            "Reusing configuration cache",
            "genetPartition UP-TO-DATE",
            "genetTest UP-TO-DATE",
            "genetImage UP-TO-DATE");

    user.run("cp -R groovy moved; rm -r moved/.gradle moved/*/build").succeeded();
    assertThat(gradle("moved", "genetVerify -PmaxClasses=1").endedWith(1))
        .contains("genetPartition FROM-CACHE", "classes, and maxClasses is 1.");

    user.run("sed -i 's/ in the / inside the /' moved/app/src/main/java/Vault.java").succeeded();
    Outcome changed = gradle("moved", "genetVerify -Pbaseline=" + build.resolve("genet"));
    assertThat(changed.endedWith(1) + changed.err()).contains("inside the", "has changed since");
    user.run(
            """
            sed -i s/Vault/Valt/ moved/app/src/main/genet/genet.xml
            echo 'package dev.genet.stray; class Stray {}' >moved/words/src/main/java/Stray.java
            """)
        .succeeded();
    assertThat(gradle("moved", "genetPartition").endedWith(1))
        .contains("genet.xml:3", "Did you mean Vault", "[GEN110]", "[GEN312]");
  }

  @Test
  void manualsBuildIsAccepted() throws IOException {
    Path project = Files.createDirectory(folder.resolve("manual"));
    String page = Files.readString(App.CHECKOUT.resolve("docs/gradle.md"));
    for (MatchResult block :
        Pattern.compile("(?s)```kotlin\n(.*?)```").matcher(page).results().toList()) {
      String file =
          block.group(1).startsWith("// settings") ? "settings.gradle.kts" : "build.gradle.kts";
      Files.writeString(project.resolve(file), block.group(1), CREATE, APPEND);
    }
    assertThat(gradle("manual", "tasks").succeeded())
        .contains("genetPartition", "genetTest", "genetVerify", "genetImage", "genetJvm");
  }

  @Test
  void kotlinBuildPartitionsAWarAndABootJar() {
    user.export("GENET_KEYSTORE_PASSWORD", "secret");
    user.run(
            """
            "$JDK/bin/keytool" -genkeypair -keystore kotlin/release.p12 -storepass secret -keyalg EC -dname CN=Release
            echo first >kotlin/notes.txt
            """)
        .succeeded();
    assertThat(gradle("kotlin", "build").succeeded())
        .contains("as signed by CN=Release", "as signed by CN=Genet development key");
    String run =
        """
        cd kotlin; rm -rf exploded; mkdir exploded; (cd exploded; "$JDK/bin/jar" -xf ../web/build/libs/web-genet.war)
        "$JDK/bin/java" -Dgenet.cache=../cache --enable-native-access=ALL-UNNAMED -cp exploded/WEB-INF/classes com.example.Main
        "$JDK/bin/java" -Dgenet.cache=../cache -jar boot/build/libs/boot-genet.jar
        """;
    assertThat(user.run(run).succeeded()).isEqualTo("first true\nfirst true\n");

    // Spring Boot's plugin has the configuration stored again, now that there are classes.
    assertThat(gradle("kotlin", "build").succeeded())
        .contains(":web:genetPartition UP-TO-DATE", ":boot:genetPartition UP-TO-DATE");

    // A trusted file's digest is in the enclave, and only genet.xml names that file.
    user.run("echo second >kotlin/notes.txt").succeeded();
    assertThat(gradle("kotlin", "build").succeeded()).contains("Reusing configuration cache");
    assertThat(user.run(run).succeeded()).isEqualTo("second true\nsecond true\n");
  }
}
