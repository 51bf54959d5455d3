package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A changed host gets refusals, and the enclave goes on serving. */
class HostileHostIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.hostile.Main.class)
            .partition(
                "Till",
                "<Callback>com.example.hostile.Till.Teller</Callback>",
                "Main.Safe",
                "Main.Open",
                "Main.Other",
                "<Callback>com.example.hostile.Main.Listener</Callback>",
                "<Jvm threads='4'/>",
                "<Limits bytes='1MB'/>");
    app.mainClass(com.example.hostile.ChangedHost.class.getName());
  }

  @ParameterizedTest
  @CsvSource({
    "freedHandle,a handle stands for no com.example.hostile.Main$Safe",
    "otherHandle,a handle stands for no com.example.hostile.Main$Safe",
    "subclassHandle,a handle stands for an object of another class",
    "bareOtherHandle,a handle stands for no com.example.hostile.Main$Safe",
    "bareSubclassHandle,'this is a com.example.hostile.Main$Open, but may only be'",
    "bareWithoutArguments,the number of arguments is wrong",
    "bareConstructor,the number of a new object is taken",
    "unknownMethod,it calls no known method",
    "wrongClass,java.lang.String",
    "tooLarge,more than 1048576 bytes",
    "nonsenseInACallback,it is no answer",
    "nonsense,the message is malformed"
  })
  void isRefused(String how, String reason) {
    List<String> lines = app.partitioned(how).succeeded().lines().toList();
    assertThat(lines.subList(0, lines.size() - 1))
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(line).contains("InputRejectedException: The enclave refused", reason));
    assertThat(lines).last().isEqualTo("honest call: 31");
  }

  @Test
  void hostileAnswersAndNestedCallsChangeNothing() {
    assertThat(app.partitioned("answers").succeeded().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("result is a java.util.List", "GEN601"),
            line -> assertThat(line).contains("(the field amount)", "GEN606"),
            line -> assertThat(line).contains("behind an unmodifiable view", "GEN608"),
            line -> assertThat(line).contains("while the enclave waited", "GEN607"),
            line -> assertThat(line).isEqualTo("100 [opened]"),
            line -> assertThat(line).isEqualTo("honest call: 31"));
  }

  @Test
  void replyToAnotherCallIsNeverTaken() {
    assertThat(app.partitioned("leavesReplyUnread").succeeded()).isEqualTo("honest call: 31\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"neverReads", "rewritesMemory"})
  void spoilsOnlyItsOwnLane(String how) {
    assertThat(app.partitioned(how).succeeded()).isEqualTo("honest call: 31\n");
  }
}
