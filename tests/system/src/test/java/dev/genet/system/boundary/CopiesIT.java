package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.collections4.map.HashedMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy equals its original, though hashes and constants belong to one side. */
class CopiesIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.copies.Main.class, ImmutableMap.class, HashedMap.class)
            .partition(
                "Inside",
                "<Separate>com.example.copies.Known$Late#CONFIGURED</Separate>",
                "<Separate>java.lang.System#setProperty</Separate>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"maps", "others", "own", "untouched", "constants"})
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @Test
  void whatCannotBeRebuiltIsRefused() {
    assertThat(app.partitioned("refusals").succeeded())
        .containsSubsequence(
            "InputRejectedException",
            "Own$Slots has placed its keys by hashes that differ",
            "InputRejectedException",
            "Own$Counted keeps a hash that differs",
            "still serving, guest");
  }

  @Test
  void hostMayNameOnlyTheConstantsThatTheProgramPasses() {
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString(), "--json")).succeeded())
        .contains("Known#GUEST")
        .doesNotContain("Known#ADMIN");
  }

  @Test
  void everyKeptClassVerifies() throws Exception {
    app.assertEnclaveVerifies();
  }
}
