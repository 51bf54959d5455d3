package dev.genet.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavacTest {
  @Test
  void namesEachClass() {
    assertThat(Javac.compile("package a;\nclass A {}\npublic class B { class C {} }", "enum D {}"))
        .containsOnlyKeys("a/A", "a/B", "a/B$C", "D");
  }

  @Test
  void oneCompilationDoesNotSeeAnother() {
    Javac.compile("class A {}");
    assertThatThrownBy(() -> Javac.compile("class B extends A {}"))
        .hasMessageContaining("cannot find symbol");
  }

  @Test
  void optionsHoldForOneCompilation() throws IOException {
    Project project =
        Project.of("class A {}")
            .compile(List.of("--release", "8"), "class Old {}")
            .compile(List.of(), "record B(A a, Old old) {}");
    assertThat(Files.readAllBytes(project.classes().resolve("Old.class"))[7]).isEqualTo((byte) 52);
    assertThat(Files.readAllBytes(project.classes().resolve("B.class"))[7])
        .isEqualTo((byte) (44 + Runtime.version().feature()));
  }
}
