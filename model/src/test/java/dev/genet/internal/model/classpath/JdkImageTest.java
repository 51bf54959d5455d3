package dev.genet.internal.model.classpath;

import static dev.genet.kit.program.Programs.JDK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Type;

/** The image is that of the JDK that runs the tests. */
class JdkImageTest {
  @Test
  void knowsTheZonesThatItsOwnJvmDoes() {
    assertThat(JDK.zoneIds()).containsExactlyInAnyOrder(TimeZone.getAvailableIDs());
  }

  @Test
  void hasWhatItsTargetSays() {
    JdkTarget target = JDK.target();
    assertThat(JDK.modules().keySet()).containsAll(target.namedModules());
    assertThat(Stream.concat(target.coreLibraries().stream(), target.launcherFiles().stream()))
        .allSatisfy(file -> assertThat(JDK.home().resolve(file)).exists());
    assertThat(target.temporaryFileClasses()).allMatch(name -> JDK.moduleOf(name) != null);
    assertThat(JDK.classNames().filter(name -> name.endsWith("asm/tree/ClassNode")))
        .containsExactlyElementsOf(
            target.asmPackage().isEmpty()
                ? List.of()
                : List.of(target.asmPackage() + "tree/ClassNode"));
    assertThat(JDK.moduleOf(Type.getType(target.intrinsicAnnotation()).getInternalName()))
        .isNotNull();
    assertThat(JDK.mayLack("java/nothing/Here")).isFalse();
  }
}
