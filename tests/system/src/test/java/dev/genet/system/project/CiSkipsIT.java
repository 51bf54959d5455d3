package dev.genet.system.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CI accepts exactly the skips that it lists. */
class CiSkipsIT {
  private static final String LIST =
      """
      # A comment.
      WholeIT true
      WholeIT#never false
      PartIT#skips true
      PartIT#runs false
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeReports() throws IOException {
    Path reports = Files.createDirectories(folder.resolve("module/target/failsafe-reports"));
    Files.writeString(
        reports.resolve("TEST-a.WholeIT.xml"),
        "<testsuite version=\"3\" name=\"a.WholeIT\" tests=\"0\" skipped=\"0\">\n</testsuite>\n");
    Files.writeString(
        reports.resolve("TEST-a.PartIT.xml"),
        """
        <testsuite version="3" name="a.PartIT" tests="2" skipped="1">
          <testcase name="runs" classname="a.PartIT"/>
          <testcase name="skips(String)[1]" classname="a.PartIT">
            <skipped type="org.opentest4j.TestAbortedException"></skipped>
          </testcase>
        </testsuite>
        """);
  }

  private Outcome check(String list) throws IOException {
    Files.writeString(folder.resolve("skips"), list);
    return Outcome.of(
        new ProcessBuilder("sh", App.CHECKOUT + "/.ci/check-skips", "skips")
            .directory(folder.toFile()));
  }

  @Test
  void namesTheListedSkips() throws IOException {
    assertThat(check(LIST).succeeded()).hasLineCount(2).contains("PartIT#skips", "WholeIT");
  }

  @ParameterizedTest
  @CsvSource({
    "WholeIT true,#,WholeIT was skipped",
    "PartIT#skips true,#,PartIT#skips was skipped",
    "PartIT#skips true,PartIT#skips false,PartIT#skips was skipped",
    "PartIT#runs false,PartIT#runs true,'PartIT#runs, which was not skipped'",
    "PartIT#runs false,PartIT#gone false,'PartIT#gone, and there is no such test'"
  })
  void failsOnAnyDifference(String line, String replacement, String error) throws IOException {
    Outcome outcome = check(LIST.replace(line, replacement));
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains(error);
  }
}
