package dev.genet.kit.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.Program;
import org.junit.jupiter.api.Test;

class ProgramsTest {
  @Test
  void programHasItsOwnClassesAndTheJdks() {
    Program program = Programs.of("class A extends Thread {}", "class B {}");
    assertThat(program.classNames()).containsExactly("A", "B");
    assertThat(program.get("A").resolveMethod("start()V")).isNotNull();
  }
}
