package dev.genet.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.genet.internal.audit.Difference;
import dev.genet.internal.audit.Inspection;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.cyclonedx.model.Component;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** An auditor has two releases with taint tracking, of which the second prints card numbers. */
@Slow
class ReleaseReviewIT {
  private static final String MAIN =
      """
      public class Main { public static void main(String[] a) { new Till().pay("4111", 3); } }
      class Journal { static void note(String text) { System.err.println(text); } }
      class Till {
        int fee(int amount) { return amount * %d; }
        int pay(String card, int amount) {
          Journal.note("paid");
          %s
          return fee(amount);
        }
      }""";
  private static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  private static final String PAY = "Till#pay(java.lang.String, int)";

  @TempDir static Path folder;
  static ReleaseKey key;
  static App first;
  static App second;

  @BeforeAll
  static void partition() throws IOException {
    key = ReleaseKey.in(folder);
    first = release("first", MAIN.formatted(2, ""), "limit=10");
    second = release("second", MAIN.formatted(3, "Journal.note(card);"), "limit=99");
  }

  private static App release(String name, String source, String limit) throws IOException {
    App app = App.empty(folder.resolve(name));
    App.javac(app.classes, List.of("-g"), source);
    Files.writeString(app.classes.resolve("till.properties"), "currency=EUR\n" + limit + "\n");
    Files.writeString(app.classes.resolve("git.properties"), "git.commit.id=" + COMMIT);
    Files.writeString(
        Files.createDirectories(app.classes.resolve("META-INF/maven/shop/till"))
            .resolve("pom.properties"),
        "groupId=shop\nartifactId=till\nversion=1.0");
    app.configure("Till", "<Taint>explicit</Taint>", "<Resource>till.properties</Resource>")
        .tryPartition(key.options())
        .succeeded();
    return app;
  }

  private static Outcome genet(Object... arguments) {
    return Outcome.ofGenet(Arrays.stream(arguments).map(Object::toString).toList());
  }

  @Test
  void diffPutsTheNewWayOutFirstAndShowsEachChangeByItsLine() {
    String text = genet("diff", first.output, second.output, "--fail-on-growth").succeeded();
    assertThat(text.substring(0, text.indexOf("before:")))
        .contains("prints: " + PAY + " at Main.java:7 calls Journal#note(java.lang.String)");
    Difference difference =
        new Gson()
            .fromJson(
                genet("diff", first.output, second.output, "--json").succeeded(), Difference.class);
    assertThat(difference.waysOut()).hasSize(1);
    assertThat(difference.details())
        .map(Difference.Detail::name)
        .containsExactly(PAY + " in Main.java", "Till#fee(int) in Main.java", "till.properties");
    assertThat(difference.details().get(1).lines())
        .filteredOn(line -> !line.startsWith(" "))
        .satisfiesExactly(
            gone -> assertThat(gone).startsWith("-").contains("4", "2"),
            added -> assertThat(added).startsWith("+").contains("4", "3"));
    assertThat(String.join("\n", difference.details().get(2).lines()))
        .containsPattern("(?m)^-.*limit=10\n\\+.*limit=99");
    assertThat(text).doesNotContain("tracker");
  }

  @Test
  void failOnChangeAcceptsOnlyTheSame() {
    genet("diff", first.output, second.output, "--fail-on-change").endedWith(1);
    genet("diff", second.output, second.output, "--fail-on-change").succeeded();
  }

  @Test
  void verifySaysWhatAReleaseLacks() {
    assertThat(genet("verify", first.output, "--release").succeeded())
        .contains("lacks hardware protection", "lacks a shield for Till")
        .doesNotContain("lacks taint tracking");
  }

  @Test
  void applicationGoesByItsCoordinatesAndCommit() throws Exception {
    assertThat(genet("inspect", first.output).succeeded()).contains("shop:till:1.0", COMMIT);
    String bill = genet("sbom", first.output).succeeded();
    Component application =
        new JsonParser().parse(new StringReader(bill)).getMetadata().getComponent();
    assertThat(application.getPurl()).isEqualTo("pkg:maven/shop/till@1.0");
    assertThat(bill).contains(COMMIT);
    assertThat(first.output.resolve("report.html")).content().contains("shop:till:1.0", COMMIT);
  }

  @Test
  void inspectGivesTheTotalsOfTheReport() throws IOException {
    Inspection.Totals totals =
        new Gson()
            .fromJson(genet("inspect", first.output, "--json").succeeded(), Inspection.class)
            .totals();
    assertThat(totals.classes()).isEqualTo(first.report().allTold().classesAfter());
    assertThat(totals.methods()).isEqualTo(first.report().allTold().methodsAfter());
  }

  @Test
  void wovenMethodMustGetTheOriginalsOperands(@TempDir Path forged) throws IOException {
    genet("verify", first.output, "--against", first.classes).succeeded();
    FileUtils.copyDirectory(first.output.toFile(), forged.toFile());
    try (FileSystem jar = FileSystems.newFileSystem(forged.resolve("enclave.jar"))) {
      ClassNode till = new ClassNode();
      new ClassReader(Files.readAllBytes(jar.getPath("Till.class"))).accept(till, 0);
      for (MethodNode method : till.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction.getOpcode() == Opcodes.IMUL) {
            method.instructions.insertBefore(instruction, new InsnNode(Opcodes.POP));
            method.instructions.insertBefore(instruction, new InsnNode(Opcodes.ICONST_0));
          }
        }
      }
      ClassWriter writer = new ClassWriter(0);
      till.accept(writer);
      Files.write(jar.getPath("Till.class"), writer.toByteArray());
    }
    key.signJarAgain(forged);
    key.signFolderAgain(forged);
    assertThat(genet("verify", forged, "--against", first.classes).err())
        .contains("Till#fee(int) differs from the original");
  }
}
