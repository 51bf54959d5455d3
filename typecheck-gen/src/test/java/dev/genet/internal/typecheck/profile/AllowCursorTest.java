package dev.genet.internal.typecheck.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.Allow;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;

/** Which paths an {@code Allow} rule's path stands for. Steps are set apart by spaces here. */
class AllowCursorTest {
  private static final ClassInfo VAULT = Programs.of("class Vault {}").get("Vault");

  @ParameterizedTest
  @CsvSource({
    ".parts [*], .parts [*], true",
    ".parts [*], .parts, false",
    ".parts, .parts [*], false",
    ".parts [*], .other [*], false",
    ".** .value, .value, true",
    ".** .value, .next .next .value, true",
    ".** .value, .value .next .value, true",
    ".** .value, .value .next, false",
    ".a .** .**, .a, true",
    // The empty step from a view to what it shows is no part of a path.
    ".parts [*], .parts  [*], true"
  })
  void ruleArrivesOnlyAtItsPaths(String ofRule, String taken, boolean arrives) {
    Allow rule =
        new Allow(
            VAULT,
            "run",
            List.of(),
            "arg0",
            List.of(ofRule.split(" ", -1)),
            Type.getType("LA;"),
            false,
            "");
    Set<AllowCursor> cursors = AllowCursor.start(Stream.of(rule));
    for (String label : taken.split(" ", -1)) {
      cursors = AllowCursor.advance(cursors, label);
    }
    assertThat(cursors.stream().anyMatch(AllowCursor::hasArrived)).isEqualTo(arrives);
  }
}
