package dev.genet.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines between the modules. */
class ArchitectureIT {
  private static final String SHARED = "wire channel codec shield";
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "runtime-jni",
                      "model",
                      "proxy-gen",
                      "typecheck-gen",
                      "taint",
                      "enclave-jvm",
                      "partitioner",
                      "tools/audit",
                      "tools/attestation",
                      "integrations/hadoop",
                      "integrations/servlet",
                      "tools/cli",
                      "tools/maven-plugin")
                  .map(module -> App.CHECKOUT.resolve(module).resolve("target/classes"))
                  .toList());

  private static String[] packages(String names, String... others) {
    return Stream.concat(
            Arrays.stream(names.split(" ", -1)).map(name -> "dev.genet.internal." + name + ".."),
            Arrays.stream(others))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "wire,wire",
    "channel,wire",
    "codec,wire",
    "shield,shield",
    "base,base",
    "enclave,base " + SHARED,
    "host," + SHARED
  })
  void dependsOnTheJdkAlone(String part, String allowed) {
    classes()
        .that()
        .resideInAnyPackage(packages(part))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            packages(
                part + " " + allowed, "dev.genet", "java..", "javax..", "org.jspecify.annotations"))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "model,proxy typecheck taint tracker jvm partitioner audit cli maven",
    "proxy,typecheck taint tracker jvm partitioner cli maven",
    "typecheck,proxy taint tracker jvm partitioner cli maven",
    "taint,proxy typecheck jvm partitioner audit cli maven",
    "jvm,proxy typecheck taint tracker partitioner cli maven",
    "partitioner,audit cli maven",
    "audit,wire codec channel shield enclave host model proxy typecheck taint tracker jvm partitioner cli maven",
    "attestation,proxy typecheck jvm partitioner audit cli maven",
    "cli,proxy typecheck jvm maven",
    "maven,proxy typecheck jvm cli"
  })
  void buildFlowsOneWay(String part, String forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(part))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(forbidden))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({"hadoop,org.apache.hadoop..", "servlet,jakarta.servlet.."})
  void onlyItsIntegrationKnowsAFramework(String part, String framework) {
    String[] own = packages(part, "dev.genet." + part);
    noClasses()
        .that()
        .resideOutsideOfPackages(own)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(part, framework))
        .check(PRODUCT);
    classes()
        .that()
        .resideInAnyPackage(own)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            packages(
                part + " enclave host " + SHARED,
                framework,
                "dev.genet",
                "java..",
                "javax.annotation",
                "jakarta.annotation",
                "org.jspecify.annotations"))
        .check(PRODUCT);
  }

  /** In the enclave it runs on the JDK's copy of ASM. */
  @Test
  void trackerDependsOnTheJdkAndAsmAlone() {
    classes()
        .that()
        .resideInAnyPackage(packages("tracker"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            packages(
                "tracker",
                "dev.genet",
                "java..",
                "org.objectweb.asm",
                "org.objectweb.asm.tree",
                "org.jspecify.annotations"))
        .check(PRODUCT);
  }

  @Test
  void publicApiIsSmall() {
    assertThat(
            PRODUCT.stream()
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
