package dev.genet.internal.partitioner.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.kit.program.Programs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final Reason ROOT = Reason.root(Cause.ENTRY_CLASS);

  private static final Program SHAPES =
      Programs.of(
          """
          interface Shape { int area(); }
          class Square implements Shape {
            static int made = Integer.parseInt("0");
            public int area() { return 4; }
            public String toString() { return "square"; }
            int unused() { return 0; }
          }
          class Circle implements Shape { public int area() { return 3; } }
          class Main {
            static int measure(Shape shape) { return shape.area(); }
            static Shape make() { return new Square(); }
            static int count() { return Square.made; }
            static Object name() { return Square.class; }
            static void near() { leaf(); }
            static void also() { leaf(); }
            static void far() { farther(); }
            static void farther() { leaf(); make(); }
            static void leaf() {}
          }
          """);

  @Test
  void aVirtualCallReachesOnlyTheClassesWithInstances() {
    assertThat(names(from("measure").result().reached())).containsExactly("Main#measure(Shape)");
    assertThat(names(from("measure", "make").result().reached()))
        .contains("Square#area()", "Square#toString()", "Square#<clinit>()")
        .doesNotContain("Circle#area()", "Square#unused()");
  }

  @Test
  void aClassThatIsOnlyNamedHasNoCode() {
    Solution named = from("name").result();

    assertThat(names(named.kept())).contains("Square", "Shape");
    assertThat(named.instantiated()).isEmpty();
    assertThat(names(named.reached())).containsExactly("Main#name()");
  }

  @Test
  void aProxyOnThisSideIsKeptButNeverRuns() {
    Solver solver = new Solver(SHAPES, type -> type.name().equals("Square"));
    solver.add(new CodePlugin(solver));
    solver.reach(method("make"), ROOT);

    assertThat(names(solver.result().kept())).contains("Square#<init>()");
    assertThat(names(solver.result().reached())).containsExactly("Main#make()");
  }

  @Test
  void everyUseLeavesAnEdge() {
    Solution solution = from("near", "far", "count").result();

    assertThat(edges(solution, method("leaf")))
        .containsExactly("called <- Main#farther()", "called <- Main#near()");
    assertThat(edges(solution, Objects.requireNonNull(SHAPES.get("Square").initializer())))
        .containsExactly("initialized <- Square", "initialized <- Square#made");
  }

  @Test
  void theReasonEndsAShortestPathEvenIfALongerOneWasFoundFirst() {
    assertThat(reason(from("far", "near"), method("leaf"))).isEqualTo("called <- Main#near()");
  }

  @Test
  void aTieGoesToTheFirstName() {
    assertThat(reason(from("near", "also"), method("leaf"))).isEqualTo("called <- Main#also()");
    assertThat(reason(from("also", "near"), method("leaf"))).isEqualTo("called <- Main#also()");
  }

  @Test
  void aClassWithInstancesIsExplainedByWhatMakesThem() {
    assertThat(reason(from("name", "far"), SHAPES.get("Square")))
        .isEqualTo("instantiated <- Main#make()");
  }

  @Test
  void aPinnedReasonOutlastsAShorterPath() {
    Solver solver = from("far");
    solver.pinReasons();
    solver.reach(method("near"), ROOT);

    assertThat(reason(solver, method("leaf"))).isEqualTo("called <- Main#farther()");
  }

  @Test
  void anItemThatOnlyItsOwnConsequencesKeepStillHasAnEndToItsPath() {
    Solver solver = from();
    solver.reach(method("farther"), new Reason(Cause.REFLECTION, method("leaf")));

    assertThat(reason(solver, method("farther"))).isEqualTo("reflection");
  }

  @Test
  void aResultDoesNotChangeAsSolvingGoesOn() {
    Solver solver = from("near");
    Solution early = solver.result();
    solver.reach(method("far"), ROOT);
    solver.solve();

    assertThat(names(early.reached())).containsExactlyInAnyOrder("Main#near()", "Main#leaf()");
    assertThat(edges(early, method("leaf"))).containsExactly("called <- Main#near()");
  }

  @Test
  void theOrderOfTheRootsChangesNoEdgeAndNoReason() {
    List<String> roots =
        new ArrayList<>(List.of("measure", "count", "name", "near", "also", "far"));
    Solution first = from(roots.toArray(String[]::new)).result();
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      Collections.shuffle(roots, random);
      Solution other = from(roots.toArray(String[]::new)).result();

      assertThat(other.explain()).as("from %s", roots).isEqualTo(first.explain());
      first.kept().forEach(item -> assertThat(edges(other, item)).isEqualTo(edges(first, item)));
    }
  }

  /** Solves after each root, so that the earlier one's edges are all found first. */
  private static Solver from(String... roots) {
    Solver solver = new Solver(SHAPES, type -> false);
    solver.add(new DeclarationPlugin(solver));
    solver.add(new CodePlugin(solver));
    for (String root : roots) {
      solver.reach(method(root), ROOT);
      solver.solve();
    }
    return solver;
  }

  private static MethodInfo method(String name) {
    return (MethodInfo) SHAPES.get("Main").membersNamed(name).get(0);
  }

  private static String reason(Solver solver, Item item) {
    return Objects.requireNonNull(solver.result().explain().get(item)).edge().toString();
  }

  private static List<String> edges(Solution solution, Item item) {
    return names(Reason.edgesOf(solution.reasonsFor(item)));
  }

  private static List<String> names(Collection<?> things) {
    return things.stream().map(Object::toString).toList();
  }
}
