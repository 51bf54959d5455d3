package dev.genet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gramine's jail on imitated kernels. The test program says what it could reach on each. */
@EnabledOnOs(OS.LINUX)
class JailTest {
  private static final String NEEDED = "mount pipe vectors";
  private static final String SHUT = "promised " + NEEDED;

  private static Map<String, String> reached;

  @BeforeAll
  static void tryEachKernel(@TempDir Path folder) throws Exception {
    reached =
        CPrograms.run(
                folder,
                "-DTEST_FOLDER=\"" + folder.toRealPath() + "\"",
                "-Wl,--wrap=syscall,--wrap=unshare",
                "src/test/c/jail_kernels.c",
                "native/src/main/c/jail/jail.c",
                "native/src/main/c/jail/landlock.c",
                "native/src/main/c/jail/namespaces.c",
                "native/src/main/c/jail/seccomp.c",
                "native/src/main/c/refuse.c")
            .stream()
            .map(line -> line.split(": ?", 2))
            .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
  }

  @Test
  void itHoldsOnKernelsThatHaveLessThanTheyReport() {
    assertThat(reached)
        .extractingByKeys("this kernel", "no signal scope", "no scopes", "no truncation")
        .allMatch(found -> found.matches(SHUT + "|" + NEEDED + " named( abstract)?"));
  }

  @Test
  void anotherFailureOfLandlockDoesNotWeakenIt() {
    assertThat(reached.get("no memory")).contains("the enclave cannot be jailed");
  }

  @Test
  void namespacesHideTheSocketsThatLandlockCannotRefuse() throws Exception {
    String tryNamespaces =
        "if [ $(id -u) = 0 ]; then unshare -mn true; else unshare -Urmn true; fi";
    assumeTrue(new ProcessBuilder("sh", "-c", tryNamespaces).start().waitFor() == 0, "namespaces");
    assertThat(reached).extractingByKeys("version 1", "version 8", "no scopes").containsOnly(SHUT);
  }

  @Test
  void doctorPromisesOnlyWhatIsShut() {
    String open = NEEDED + " named abstract";
    assertThat(reached.get("no namespaces")).isEqualTo(open);
    assertThat(reached.get("version 5, not root")).isIn(SHUT, open);
  }
}
