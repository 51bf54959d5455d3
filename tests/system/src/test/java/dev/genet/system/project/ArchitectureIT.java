package dev.genet.system.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.genet.kit.harness.App;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines between the parts, as docs/architecture.md states them. */
class ArchitectureIT {
  private static final List<String> CORE =
      List.of(
          "runtime-jni",
          "model",
          "proxy-gen",
          "typecheck-gen",
          "taint",
          "enclave-jvm",
          "partitioner");
  private static final List<String> OTHERS =
      List.of(
          "integrations/hadoop",
          "integrations/servlet",
          "integrations/spring",
          "integrations/spring/starter",
          "integrations/logging",
          "integrations/libraries",
          "tools/audit",
          "tools/attestation",
          "tools/image",
          "tools/cli",
          "tools/maven-plugin",
          "tools/gradle-plugin");
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "(?i)\\bspring|log4j|logback|slf4j|hadoop|tomcat|catalina|servlet|BOOT-INF|(javax|jakarta).(inject|annotation)");

  private static Layers layers;
  private static JavaClasses product;

  @BeforeAll
  static void read() throws IOException {
    layers = new Layers(Resources.toString(Resources.getResource("layers.txt"), UTF_8));
    product =
        new ClassFileImporter()
            .importPaths(modules().map(module -> module.resolve("target/classes")).toList());
  }

  private static Stream<Path> modules() {
    return Stream.concat(CORE.stream(), OTHERS.stream()).map(App.CHECKOUT::resolve);
  }

  private static Stream<Path> mainFilesOf(Path module) {
    return FileUtils.listFiles(module.toFile(), null, true).stream()
        .map(File::toPath)
        .filter(
            file -> ("/" + module.relativize(file)).matches("(/(?!starter/)[a-z]+)?/src/main/.*"));
  }

  private static String packageOf(Path source) {
    return source.getParent().toString().replaceFirst(".*/src/main/java/", "").replace('/', '.');
  }

  private static Stream<Dependency> dependencies() {
    return product.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> !use.getTargetClass().getBaseComponentType().isPrimitive());
  }

  @Test
  void eachPackageHasARowAndSaysWhatItIsFor() {
    List<Path> sources =
        modules()
            .flatMap(ArchitectureIT::mainFilesOf)
            .filter(file -> file.toString().endsWith(".java"))
            .toList();
    assertThat(sources.stream().map(ArchitectureIT::packageOf).distinct())
        .containsExactlyInAnyOrderElementsOf(layers.packages());
    assertThat(
            sources.stream()
                .filter(file -> file.endsWith("package-info.java"))
                .map(ArchitectureIT::packageOf))
        .containsExactlyInAnyOrderElementsOf(layers.packages());
  }

  @Test
  void eachDependencyIsAllowed() {
    assertThat(
            dependencies()
                .filter(
                    use ->
                        !layers.allows(
                            use.getOriginClass().getPackageName(),
                            use.getTargetClass().getPackageName()))
                .map(
                    use -> use.getOriginClass().getName() + " -> " + use.getTargetClass().getName())
                .distinct())
        .as("What layers.txt does not allow")
        .isEmpty();
  }

  @Test
  void layersFlowOneWay() {
    assertThat(layers.unmarkedWaysBack()).isEmpty();
  }

  @Test
  void whatTheTableDoesNotNameIsDenied() {
    Layers table = new Layers("low: high\nhigh: low.* +org.lib\n");
    assertThat(table.allows("dev.genet.internal.high", "org.lib.part")).isTrue();
    assertThat(table.allows("dev.genet.internal.high", "org.library")).isFalse();
    assertThat(table.allows("dev.genet.internal.high", "dev.genet.internal.lower")).isFalse();
    assertThat(table.allows("dev.genet.internal.high.fresh", "java.util")).isFalse();
    assertThat(table.unmarkedWaysBack()).hasSize(1);
  }

  @Test
  void noStageAfterThePlanSeesTheAnalysis() {
    String later = ".*\\.(jvm|taint|partitioner\\.(demand|jdk|shred|link|report|pack|sign))";
    String analysis = ".*\\.(config\\.Configuration|reach\\.(Partition|Slice)|typecheck\\..*)";
    assertThat(dependencies().filter(use -> use.getOriginClass().getPackageName().matches(later)))
        .isNotEmpty()
        .filteredOn(use -> use.getTargetClass().getName().matches(analysis))
        .isEmpty();
  }

  @Test
  void coreNamesNoFramework() throws IOException {
    for (String module : CORE) {
      for (Path file : mainFilesOf(App.CHECKOUT.resolve(module)).toList()) {
        String code = Files.readString(file).replaceAll("(?m)^\\s*//.*", "");
        assertThat(FRAMEWORK.matcher(code).results().map(found -> found.group()))
            .as("%s", file)
            .isEmpty();
      }
    }
  }

  @Test
  void publicApiIsSmall() {
    assertThat(
            product.stream()
                .map(JavaClass::getName)
                .filter(name -> !name.startsWith("dev.genet.internal.")))
        .containsExactlyInAnyOrder(
            "dev.genet.Enclave",
            "dev.genet.EnclaveException",
            "dev.genet.InputRejectedException",
            "dev.genet.OutputBlockedException",
            "dev.genet.Sealing",
            "dev.genet.Secrets",
            "dev.genet.ShieldKey",
            "dev.genet.gradle.GenetExtension",
            "dev.genet.hadoop.TaskShield");
  }

  @ParameterizedTest
  @ValueSource(strings = {"runtime-jni", "integrations/hadoop", "integrations/servlet"})
  void runtimeTargetsJava8(String module) throws IOException {
    try (Stream<Path> files = Files.walk(App.CHECKOUT.resolve(module + "/target/classes/dev"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(Files.readAllBytes(file)[7]).isEqualTo((byte) 52));
    }
  }
}
