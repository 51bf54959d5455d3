package dev.genet.internal.partitioner.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.typecheck.BoundaryTable;
import dev.genet.internal.wire.Boundary;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.plan.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the build makes grows as the number of entry classes does, also where their inputs nest. */
class GrowthTest {
  /**
   * Each office takes a case file, which encloses the next office's. So the first one's input has
   * the paths of all.
   */
  private static Project offices(int count) {
    List<String> sources = new ArrayList<>(List.of("interface Paper {}"));
    StringBuilder main = new StringBuilder("Paper last = null;");
    for (int i = 0; i < count; i++) {
      sources.add(
          """
          record File#(Paper enclosed, java.util.Map<String, Paper> copies) implements Paper {}
          class Office# {
            boolean open(File# file) { return file.enclosed() == null; }
            int close(File# file, Object note) { return file.copies().size(); }
          }
          class Clerk# {
            static File# file(Paper enclosed) {
              File# file = new File#(enclosed, new java.util.HashMap<>());
              file.copies().put("copy", enclosed);
              Office# office = new Office#();
              office.open(file);
              office.close(file, "done");
              return file;
            }
          }"""
              .replace("#", Integer.toString(i)));
      main.append("last = Clerk").append(i).append(".file(last);");
    }
    sources.add("public class Main { public static void main(String[] a) {" + main + "} }");
    return Project.of(sources.toArray(String[]::new));
  }

  private static Map<String, Integer> countsAt(int count, boolean hasMainClass) throws IOException {
    Project project = offices(count);
    Path rules =
        project.configure(
            IntStream.range(0, count).mapToObj(i -> "Office" + i).toArray(String[]::new));
    if (!hasMainClass) {
      Files.writeString(rules, Files.readString(rules).replace("<MainClass>Main</MainClass>", ""));
    }
    Plan plan = Plans.of(project.classPath(), rules);
    Boundary boundary = BoundaryTable.of(plan.boundary(), plan.capabilities());
    Path output = rules.getParent();
    Report report = Reports.write(output, plan, project, Map.of());
    List<InputRules.State> states = report.inputRules().states();
    return Map.of(
        "states", states.size(),
        "classes in states", states.stream().mapToInt(state -> state.allowed().size()).sum(),
        "steps", states.stream().mapToInt(state -> state.steps().size()).sum(),
        "edges",
            plan.enclave().items().values().stream().mapToInt(kept -> kept.edges().size()).sum(),
        "plan", plan.toString().length(),
        "boundary.bin", boundary.toBytes().length,
        "profiles.bin", plan.inputs().toTable(boundary).toBytes().length,
        "report.json", ReportJson.indented(report).length(),
        "report.html", Files.readString(output.resolve("report.html")).length());
  }

  /** Differences leave out what is constant. A tenth is allowed for longer numbers in names. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void twiceTheEntryClassesAddTwiceAsMuch(boolean hasMainClass) throws IOException {
    Map<String, Integer> small = countsAt(20, hasMainClass);
    Map<String, Integer> middle = countsAt(40, hasMainClass);
    Map<String, Integer> large = countsAt(80, hasMainClass);
    assertThat(small.get("states")).isGreaterThan(20);
    assertThat(large)
        .allSatisfy(
            (what, count) ->
                assertThat(count - middle.get(what))
                    .as(what)
                    .isPositive()
                    .isLessThanOrEqualTo((middle.get(what) - small.get(what)) * 22 / 10));
  }
}
