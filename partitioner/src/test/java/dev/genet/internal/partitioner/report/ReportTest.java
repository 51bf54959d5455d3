package dev.genet.internal.partitioner.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.plan.Reports;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a plan to the report's facts, its JSON and its page. */
class ReportTest {
  private static final String HOSTILE = "</script><!--<u>";

  @TempDir static Path folder;
  static Report report;

  @BeforeAll
  static void report() throws IOException {
    Project project =
        Project.of(
            """
            package lib;
            public abstract class Maths {
              public static int distance(int n) { return twice(Math.abs(n)); }
              static int twice(int n) { return 2 * n; }
              static void unused() {}
            }""",
            "package spare; class Extra {}");
    project.compile(
        List.of("-g"),
        """
        public class Main {
          public static void main(String[] a) {
            new Vault().run(a.length == 0 ? new Left(1) : new Right(new Note()));
          }
        }
        record Note() {}
        record Left(Object load) {}
        record Right(Object load) {}
        class Vault { int run(Object job) { return lib.Maths.distance(System.getenv("%s").length()); } }"""
            .formatted(HOSTILE));
    Path library = folder.resolve("maths.jar");
    try (FileSystem jar = FileSystems.newFileSystem(library, Map.of("create", "true"))) {
      for (String name : List.of("lib/Maths.class", "spare/Extra.class")) {
        Files.createDirectory(jar.getPath(name).getParent());
        Files.move(project.classes().resolve(name), jar.getPath(name));
      }
    }
    project.library(library);
    report =
        Reports.write(
            folder,
            Plans.of(project, "Vault"),
            project,
            Map.of(
                Reports.ABS,
                List.of(new Edge(Cause.CALLED, new Symbol("lib/Maths", "distance", "(I)I"))),
                Reports.STRICT,
                List.of(new Edge(Cause.INITIALIZED, Reports.ABS))));
  }

  @Test
  void sizesCountEachLibraryAndPackage() {
    assertThat(report.packages().get("maths.jar"))
        .containsExactly(new Report.Size("lib", 1, 1, 4, 2), new Report.Size("spare", 1, 0, 1, 0));
    assertThat(report.platform()).containsExactly(new Report.Size("java.base", 1, 1, 90, 2));
    assertThat(report.allTold().methodsAfter()).isEqualTo(report.total().methodsAfter() + 2);
  }

  @Test
  void protectionNamesAllThatTheBackEndGrants() {
    assertThat(String.join("\n", report.protection()))
        .contains("but not run", "these mounts: /data.", "also provides: sealing.");
  }

  @Test
  void heaviestCallIsWeighedAcrossTheLibraryAndTheJdk() {
    String run = "Vault#run(java.lang.Object)";
    assertThat(report.heavyCalls().get(0))
        .isEqualTo(
            new Report.HeavyCall(
                run,
                "lib.Maths#distance(int)",
                5,
                run,
                "Main.java:9",
                "<Exclude>lib.Maths#distance</Exclude>"));
  }

  @Test
  void stepNamesItsHoldersWhereTheyDiffer() {
    InputRules rules = report.inputRules();
    InputRules.Root job =
        rules.roots().stream().filter(root -> root.name().equals("job")).findAny().orElseThrow();
    assertThat(job.member()).isEqualTo("Vault#run(java.lang.Object)");
    assertThat(rules.states().get(job.state()).steps())
        .map(step -> step.label() + step.in() + rules.states().get(step.state()).allowed())
        .containsExactly(".load[Left][java.lang.Integer]", ".load[Right][Note]");
  }

  @Test
  void callbackIsListedWithItsPathsAndAllThatTheHostMayDo(@TempDir Path output) throws IOException {
    Project project =
        Project.of(
            """
            class Note { final int id = hashCode(); String text; int rank; }
            class Gone extends RuntimeException {}
            interface Ledger { void sign(Note note, Note other, Bank bank); void unused(); }
            record Order(Ledger ledger) {}
            class Books implements Ledger {
              public void sign(Note note, Note other, Bank bank) { note.text = "by " + bank.name(); throw new Gone(); }
              public void unused() {}
            }
            class Bank {
              String name() { return "bank"; }
              void pay(Order order) { order.ledger().sign(new Note(), new Note(), this); }
            }
            public class Main { public static void main(String[] a) { new Bank().pay(new Order(new Books())); } }
            """);
    Report withCallback =
        Reports.write(
            output, Plans.of(project, "Bank", "<Callback>Ledger</Callback>"), project, Map.of());

    CallbackPlace place = Iterables.getOnlyElement(withCallback.callbacks());
    assertThat(place.paths()).containsExactly("arg0.ledger of Bank#pay(Order)");
    CallbackPlace.Call sign = Iterables.getOnlyElement(place.methods());
    assertThat(sign.in()).containsOnlyKeys("thrown", "arg0");
    assertThat(sign.fields()).containsExactly("Note#text");
    assertThat(sign.reentries()).containsExactly("Bank#name()");
    assertThat(
            Files.readString(output.resolve("report.html")).replaceAll(" data-of=\"[^\"]*\"", ""))
        .contains(
            "Methods of Ledger, which stays on the host",
            "Where Ledger enters (1)",
            ">arg0.ledger of ",
            "thrown: Gone and ",
            "arg0: Note<td>Note#text<td>Bank#name()");
  }

  @Test
  void chainOfTheJdkJoinsTheApplicationsAtTheDemand() {
    Map<String, JsonElement> kept =
        JsonParser.parseString(ReportJson.indented(report))
            .getAsJsonObject()
            .getAsJsonObject("kept")
            .asMap();
    assertThat(kept.get("jdk").toString())
        .isEqualTo(
            "[[\"java.lang.Math\",[\"\",%d,2],[\"#<clinit>()\",%d,2],[\"#abs(int)\",%d,\"lib.Maths#distance(int)\",%d]],"
                + "[\"java.lang.StrictMath\",[\"#<clinit>()\",%2$d,2]]]",
            Cause.DECLARES_MEMBER.ordinal(),
            Cause.INITIALIZED.ordinal(),
            Cause.CALLED.ordinal(),
            namesIn(kept.get("application")).indexOf("lib.Maths#distance(int)"));
    assertThat(kept.get("reasons").getAsJsonArray().get(Cause.CALLED.ordinal()).getAsString())
        .isEqualTo("called");
    assertThat(kept.get("application").toString()).containsOnlyOnce("\"lib.Maths\"");
  }

  private static List<String> namesIn(JsonElement classes) {
    return classes.getAsJsonArray().asList().stream()
        .map(type -> type.getAsJsonArray().asList())
        .flatMap(
            type ->
                type.stream()
                    .skip(1)
                    .map(
                        item ->
                            type.get(0).getAsString() + item.getAsJsonArray().get(0).getAsString()))
        .toList();
  }

  @Test
  void keysOfTheJsonAreTheNamesOfTheRecords() {
    assertThat(new Gson().fromJson(ReportJson.indented(report), Report.class))
        .usingRecursiveComparison()
        .ignoringFields("kept")
        .isEqualTo(report);
    assertThat(report.formatVersion()).isEqualTo(2);
  }

  @Test
  void usersTextIsNeverMarkup() throws IOException {
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("&lt;/script&gt;&lt;!--&lt;u&gt;")
        .doesNotContain("<u>", "<!--");
    assertThat(new Html().addData("id", "[\"" + HOSTILE + "\"]").toString())
        .containsOnlyOnce("</script>")
        .doesNotContain("<u>", "<!--");
  }

  @Test
  void jdkChapterIsReadAsItWasStored() throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    JdkChapter.FORMAT.write(Reports.JDK, new DataOutputStream(stored));
    assertThat(
            JdkChapter.FORMAT.read(
                new DataInputStream(new ByteArrayInputStream(stored.toByteArray()))))
        .isEqualTo(Reports.JDK);
  }
}
