package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.kit.Javac;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgramTest {
  @Test
  void programsShareThePlatformsClassesAndNoOthers() {
    Program one = Programs.of("class Own extends java.util.ArrayList<String> {}");
    Program other = Programs.of("class Own {}");

    assertThat(one.get("java/util/List")).isSameAs(other.get("java/util/List"));
    assertThat(one.get("Own").isSubtypeOf("java/util/List")).isTrue();
    assertThat(other.get("Own").isSubtypeOf("java/util/List")).isFalse();
  }

  @Test
  void threadsThatShareThePlatformSeeOneClassForEachName() {
    PlatformClasses platform = new PlatformClasses(Programs.JDK, Programs.RUNTIME);
    Set<Set<ClassInfo>> seen =
        IntStream.range(0, 16)
            .parallel()
            .mapToObj(any -> new Program(ClassPath.of(List.of()), platform))
            .map(program -> program.get("java/util/concurrent/ConcurrentSkipListMap").supertypes())
            .collect(Collectors.toSet());

    assertThat(seen).hasSize(1);
  }

  @Test
  void loweringLeavesTheFirstProgramAsItWas() {
    Program plain = Programs.of("class A {} class B {}");
    Program lowered =
        plain
            .withRewritten(Javac.compile("class A { int rewritten; }"))
            .withIntegrations(
                List.of(new ClassesInMemory(Javac.compile("class B { int replaced; }"))));

    assertThat(lowered.get("A").fields()).map(FieldInfo::name).containsExactly("rewritten");
    assertThat(lowered.get("A").container()).isSameAs(plain.get("A").container());
    assertThat(lowered.get("B").fields()).map(FieldInfo::name).containsExactly("replaced");
    assertThat(plain.get("A").fields()).isEmpty();
    assertThat(plain.get("B").fields()).isEmpty();
  }

  @Test
  void theEnclavesDeclarationsHaveCodeOnlyForTheShreddedClasses() {
    ClassesInMemory shredded = new ClassesInMemory(Javac.compile("class A {}"));
    Program program = Program.ofEnclaveDeclarations(Programs.PLATFORM, Programs.RUNTIME, shredded);

    assertThat(program.get("A").lineage())
        .noneMatch(ClassInfo::isPlatform)
        .map(
            type ->
                Objects.requireNonNull(type.declared("<init>()V")).node().instructions.size() > 0)
        .containsExactly(true, false);
  }
}
