package dev.genet.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A fresh clone. Its tests share one build, and the last changes its sources. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Slow
class CloneIT {
  @TempDir static Path folder;
  static User user;

  /** Of a new repository with the files as they are now, which needs no history and no commit. */
  @BeforeAll
  static void cloneTheCheckout() throws IOException {
    user = new User(folder);
    Prerequisites.requireCommand("git", "CloneIT");
    user.run(
            """
            unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
            export GIT_CONFIG_GLOBAL=/dev/null
            git init --quiet --bare origin.git
            git --git-dir=origin.git --work-tree="$CHECKOUT" add --all
            git --git-dir=origin.git --work-tree="$CHECKOUT" -c user.name=test -c user.email= commit --quiet -m test
            git clone --quiet "file://$PWD/origin.git" 'my clone'
            """)
        .succeeded();
  }

  @AfterAll
  static void leave() throws IOException {
    user.unlinkDownloads();
  }

  @Test
  @Order(1)
  void commandBuildsItselfOnceAndPartitions() throws IOException {
    user.writeProgram();
    assertThat(
            user.run(
                    """
                    ln -s 'my clone/bin/genet' genet
                    ./genet partition --config genet.xml --classpath classes --output out
                    ./genet verify out
                    "$JDK/bin/java" --enable-native-access=ALL-UNNAMED -cp out/host.jar:classes Main
                    """)
                .succeeded())
        .containsOnlyOnce("Building tools/cli")
        .endsWith("Java " + User.RELEASE + " in the enclave\n");
    assertThat(user.run("git -C 'my clone' status --porcelain").succeeded()).isEmpty();
    assertThat(folder.resolve("my clone/tools/cli/target"))
        .isDirectoryNotContaining("glob:**javadoc*");
  }

  @Test
  @Order(2)
  void laterBuildsStartFromAnArchiveWhoseDamageChangesNoByte() {
    assertThat(
            user.run(
                    """
                    build() {
                      _JAVA_OPTIONS="-Xlog:class+load:file=$1.log" \\
                        ./genet partition --config genet.xml --classpath classes --output "$1" >"$1.txt" 2>&1
                      cmp out/digests.txt "$1/digests.txt"
                      grep -q 'shared objects file (top)' "$1.log" && echo mapped || echo ignored
                    }
                    build whole
                    set -- 'my clone'/tools/cli/target/startup-*.jsa
                    chmod u+w "$1"
                    printf damaged | dd of="$1" bs=1 seek=1000000 conv=notrunc status=none
                    build damaged
                    """)
                .succeeded()
                .lines())
        .containsExactly("mapped", "ignored");
  }

  @Test
  @Order(3)
  void deployPublishesTheProductAndNoSample() {
    String published =
        user.run(
                """
                to=$PWD/published
                cd 'my clone'
                mvn -B deploy -pl .,runtime-jni,tools/api-record,samples/leak -Dmaven.test.skip -Dmaven.install.skip \\
                  -DaltDeploymentRepository="here::file://$to" >../deploy.log 2>&1 || { cat ../deploy.log; exit 1; }
                cd "$to/dev/genet"
                find . -name '*.jar' -o -name '*.pom' | sed -E 's|.*/||; s|-[0-9][-0-9.]*[0-9]||'
                """)
            .succeeded();
    assertThat(published.lines())
        .containsExactlyInAnyOrder(
            "genet-parent.pom",
            "genet-runtime.pom",
            "genet-runtime.jar",
            "genet-runtime-sources.jar",
            "genet-runtime-javadoc.jar");
  }

  @Test
  @Order(4)
  void macCompilesTheRuntimeAndABrokenApiFailsTheBuild() throws IOException {
    Path api = folder.resolve("my clone/runtime-jni/api/src/main/java/dev/genet/Enclave.java");
    Files.writeString(
        api, Files.readString(api).replace("public void stop()", "public void end()"));
    assertThat(
            user.run(
                    User.ON_A_MAC
                        + "cd 'my clone'; mvn -B -o verify -pl tools/api-record -am -Dmaven.test.skip -Dmaven.javadoc.skip")
                .endedWith(1))
        .containsPattern("Genet runtime [ .]* SUCCESS")
        .contains("modified class: dev.genet.Enclave");
    assertThat(folder.resolve("my clone/tools/api-record/target/japicmp/japicmp.diff"))
        .content()
        .contains("REMOVED METHOD: PUBLIC(-) void stop()");
  }
}
