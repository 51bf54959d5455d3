package dev.genet.internal.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.Diagnostics;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FormCheckTest {
  /** A NUL is to every JVM what an accent is to one under the C locale. */
  static Stream<Rule> withImpossiblePaths() {
    return Stream.of(
        new Rule("NativeLibrary", "a\0", Map.of(), "genet.xml:4"),
        new Rule("Mount", "a\0", Map.of("type", "plain"), "genet.xml:4"),
        new Rule("Mount", "a", Map.of("type", "trusted", "from", "a\0"), "genet.xml:4"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("withImpossiblePaths")
  void aPathThatTheJvmCannotNameIsRefused(Rule rule) {
    Diagnostics diagnostics = new Diagnostics();
    assertThat(new FormCheck(diagnostics).passes(rule)).isFalse();
    assertThatThrownBy(diagnostics::failIfAnyError)
        .hasMessageContainingAll("genet.xml:4", "UTF-8 locale");
  }
}
