package dev.genet.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reasons in each version of report.json. */
class ClaimTest {
  @TempDir Path folder;

  private List<Claim> read(String json) throws IOException {
    Files.writeString(folder.resolve("report.json"), json.replace('\'', '"'));
    return Claim.allIn(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        {'formatVersion': 1, 'kept': [
          {'name': 'Vault#run()', 'reason': 'entry class'},
          {'name': 'java.lang.Math', 'reason': 'declares member', 'by': 'java.lang.Math#abs(int)'},
          {'name': 'java.lang.Math#abs(int)', 'reason': 'called', 'by': 'Vault#run()'}]}""",
        """
        {'formatVersion': 2, 'kept': {
          'reasons': ['entry class', 'called', 'declares member', 'application'],
          'jdk': [['java.lang.Math', ['', 2, 1], ['#abs(int)', 3]]],
          'application': [['Vault', ['#run()', 0]]],
          'demands': [[1, 1, 'Vault#run()']]}}"""
      })
  void bothVersionsSayTheSame(String json) throws IOException {
    assertThat(read(json))
        .containsExactly(
            new Claim("Vault#run()", "entry class", null),
            new Claim("java.lang.Math", "declares member", "java.lang.Math#abs(int)"),
            new Claim("java.lang.Math#abs(int)", "called", "Vault#run()"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "{'formatVersion': 3, 'kept': []}",
        "{'formatVersion': 2, 'kept': []}",
        "{'formatVersion': 2, 'kept': {'jdk': []}}",
        "{'formatVersion': 2, 'kept': {'reasons': [], 'jdk': [['A', ['', 5]]], 'application': [], 'demands': []}}"
      })
  void damagedOrLaterReportIsRefusedWithARemedy(String json) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(AuditException.class)
        .hasMessageContainingAll("report.json cannot be read", "Use the Genet that built it");
  }
}
