package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.jdk.JdkDemand;
import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Demands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** How generated codecs are linked, on both sides and into the enclave's JDK. */
class GeneratedCodecsTest {
  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] a) { System.out.println(Vault.pass(new Cargo())); }
      }
      class Vault { static Cargo pass(Cargo cargo) { return cargo.next(); } }
      """;

  @TempDir static Path scratch;

  @Test
  void fieldsThatShareANameKeepTheirOwnValues() throws IOException {
    Project project =
        Project.of(
            MAIN,
            """
            class Cargo {
              static long first = 1;
              private byte second = 2;
              private String third = "3";
              Cargo next() { Cargo next = new Cargo(); next.third = third + second + first; return next; }
              public String toString() { return second + " " + third; }
            }""");
    ClassWriter obfuscated = new ClassWriter(0);
    Map<String, String> names = Map.of("Cargo.first", "a", "Cargo.second", "a", "Cargo.third", "a");
    new ClassReader(Files.readAllBytes(project.classes().resolve("Cargo.class")))
        .accept(new ClassRemapper(obfuscated, new SimpleRemapper(Opcodes.ASM9, names)), 0);
    project.file("Cargo.class", obfuscated.toByteArray());
    assertThat(new Loopback(scratch, project, "Vault").same()).isEqualTo("2 321\n");
  }

  @Test
  void recordWhoseComponentsSwappedPlacesOnTheHostIsRefused() throws IOException {
    String cargo =
        "record Cargo(int %s, int %s) { Cargo() { this(1, 2); } Cargo next() { return this; } }";
    Project project = Project.of(MAIN, cargo.formatted("low", "high"));
    Loopback program = new Loopback(scratch, project, "Vault");
    program.same();
    project.compile(List.of(), cargo.formatted("high", "low"));
    assertThat(program.partitioned().err()).contains("the fields of Cargo have changed");
  }

  @Test
  void noCodecIsAPartOfTheDemand() {
    assertThat(demandOf("", "double weight; transient Cargo inner; boolean AES;").lines())
        .isEqualTo(demandOf("", "int count;").lines());
  }

  @Test
  void methodHandlesAndSerializationConstructorsAreLinkedOnlyWhereNothingElseServes() {
    String message = "public String getMessage() { return null; }";
    assertThat(demandOf("extends Exception", "").premises().conditions())
        .doesNotContain("has:overrides");
    assertThat(demandOf("extends Exception", message).premises().conditions())
        .contains("has:overrides");
    assertThat(demandOf("extends java.util.LinkedList<String>", "").premises().conditions())
        .doesNotContain("has:overrides", "has:serial-constructors");
    assertThat(demandOf("", "Exception held = new java.io.IOException();").premises().conditions())
        .contains("has:serial-constructors");
  }

  private static JdkDemand demandOf(String parent, String members) {
    String cargo = "class Cargo %s { %s Cargo next() { return this; } }".formatted(parent, members);
    return Demands.of(Project.of(MAIN, cargo), "Vault").demand();
  }
}
