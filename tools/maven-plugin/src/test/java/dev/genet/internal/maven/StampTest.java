package dev.genet.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StampTest {
  /** Distributions link such files to /etc, and leave links that lead nowhere. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib/security/cacerts",
        "conf/security/java.security",
        "lib/tzdb.dat",
        "lib/modules",
        "lib/libnio.so",
        "legal/java.base/LICENSE",
        "bin/java",
        "release"
      })
  void seesEachChangeToAFileOfTheJdk(String name, @TempDir Path folder) throws IOException {
    Path home = folder.resolve("jdk");
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("lib")).resolve("src.zip"), folder.resolve("absent"));
    Files.createDirectories(home.resolve(name).getParent());
    String without = Stamp.contentsOfJdk(home);

    Path file = Files.writeString(folder.resolve("in-etc"), "one");
    Files.createSymbolicLink(home.resolve(name), file);
    String before = Stamp.contentsOfJdk(home);
    assertThat(before).isNotEqualTo(without);

    Files.writeString(file, "one");
    assertThat(Stamp.contentsOfJdk(home)).isEqualTo(before);
    Files.writeString(file, "two");
    assertThat(Stamp.contentsOfJdk(home)).isNotEqualTo(before);
  }
}
