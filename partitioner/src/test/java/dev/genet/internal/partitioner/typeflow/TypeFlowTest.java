package dev.genet.internal.partitioner.typeflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeFlowTest {
  private static final Program SOURCE =
      Programs.of(
          """
          interface Shape { int area(); }
          interface Job { void run(); }
          class Square implements Shape { public int area() { return 4; } }
          class Circle implements Shape { public int area() { return 3; } }
          class Cube extends Square { public int area() { return 24; } }
          class Odd extends RuntimeException {}
          class Main {
            static Shape kept;
            static Shape never;
            static int mode;
            static native void hand(Object any);
            static native Shape take();
            static native boolean any();
            static native void left();
            static native void right();
            static <T> T same(T value) { return value; }
            static void fail() { for (;;) {} }
            static void choose(boolean first) { if (first) left(); else right(); }
            static void heavy() { left(); }

            static void byParameter() { new Circle(); same(new Circle()); same(new Square()).area(); }
            static void byField() { new Circle(); kept = new Square(); kept.area(); }
            static void byArray() { new Circle(); Shape[] all = {new Square()}; all[0].area(); }
            static void byNativeCode() { new Circle(); hand(new Square()); take().area(); }
            static void byLambda() { new Circle(); Shape shape = new Square(); Job job = shape::area; job.run(); }
            static void byCast() { Shape one = any() ? new Square() : new Circle(); ((Shape) (Square) one).area(); }

            static void constant() { choose(true); }
            static void unwritten() { if (never == null) left(); else right(); }
            static void switched() { mode = 2; switch (mode) { case 0, 2 -> left(); default -> right(); } }
            static void tested() { new Circle(); Object one = new Square(); if (one instanceof Circle) right(); else left(); }
            static void stopped() { left(); fail(); right(); }
            static void uncaught() { try { left(); } catch (Odd e) { right(); } }
            static void uncalled() { Job first = () -> left(); Job second = () -> right(); first.run(); }

            static void looped() { for (boolean flag = false; any(); flag = true) choose(flag); }
            static void counted() { for (int i = 0; any(); i++) choose(i == 9); }
            static void caught() { try { left(); hand(new Object()); } catch (Odd e) { right(); } }
            static void overridden() { new Cube(); new Square().area(); }
            static void viaHeavy() { right(); heavy(); }
          }
          """);

  private final Program program =
      Program.ofEnclave(
          Programs.JDK,
          Programs.RUNTIME,
          new ClassesInMemory(
              SOURCE.classNames().collect(Collectors.toMap(name -> name, SOURCE::bytesOf))));
  private final Solver solver = new Solver(program, type -> false);
  private final TypeFlow flow = new TypeFlow(solver, new NoRules());

  @ParameterizedTest
  @ValueSource(
      strings = {"byParameter", "byField", "byArray", "byNativeCode", "byLambda", "byCast"})
  void aCallReachesOnlyTheClassesThatFlowToIt(String start) {
    assertThat(reachedFrom(start)).contains("Square#area()").doesNotContain("Circle#area()");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"constant", "unwritten", "switched", "tested", "stopped", "uncaught", "uncalled"})
  void whatCannotRunIsLeftOut(String start) {
    assertThat(reachedFrom(start)).contains("Main#left()").doesNotContain("Main#right()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"looped", "counted"})
  void aBranchOpensOnceALoopBringsAnotherValue(String start) {
    assertThat(reachedFrom(start)).contains("Main#left()", "Main#right()");
  }

  @Test
  void aTrapStandsWhereLiveCodeLeadsToOther() {
    reachedFrom("constant");
    assertThat(flow.livenessOf(method("choose")).traps().cardinality()).isOne();
  }

  /** Else a call that was overlooked would quietly run the inherited method. */
  @Test
  void aTrapStandsForAnOverrideThatNoCallReaches() {
    reachedFrom("overridden");
    Traps.place(solver, flow);
    assertThat(solver.kept()).map(Object::toString).contains("Cube#area()");
    assertThat(solver.reached()).map(Object::toString).doesNotContain("Cube#area()");
  }

  @Test
  void whatIsExposedMayHoldAnythingThatHasEscaped() {
    assertThat(reachedFrom("choose")).contains("Main#left()", "Main#right()");
    solver.keep(program.get("Main").membersNamed("kept").get(0), Reason.root(Cause.APPLICATION));
    solver.instantiate(program.get("Circle"), Reason.root(Cause.APPLICATION));
    assertThat(reachedFrom("byField")).contains("Circle#area()");
  }

  @Test
  void aHandlerRunsOnceItsExceptionExists() {
    solver.instantiate(program.get("Odd"), Reason.root(Cause.JVM_ROOT));
    assertThat(reachedFrom("caught")).contains("Main#right()");
  }

  @Test
  void theAnalysisGoesOnWhenACutOpens() {
    Runnable open =
        flow.closings.cut(List.of(method("viaHeavy")), NamePattern.parse("Main#heavy", ""));
    assertThat(reachedFrom("viaHeavy")).contains("Main#right()").doesNotContain("Main#heavy()");
    open.run();
    assertThat(reachedFrom("viaHeavy")).contains("Main#left()");
    assertThat(flow.livenessOf(method("viaHeavy")).traps().isEmpty()).isTrue();
  }

  @Test
  void aSimplifiedMethodGetsItsOwnCodeBackWhenThatOpens() {
    Runnable open = flow.closings.simplify(List.of(method("heavy")), method("right"));
    assertThat(reachedFrom("heavy")).contains("Main#right()").doesNotContain("Main#left()");
    open.run();
    assertThat(reachedFrom("heavy")).contains("Main#left()");
    assertThat(flow.simplerOf(method("heavy"))).isNull();
  }

  @BeforeEach
  void addPlugin() {
    solver.add(flow);
  }

  private List<String> reachedFrom(String start) {
    solver.reach(method(start), Reason.root(Cause.JVM_ROOT));
    return solver.result().reached().stream().map(Object::toString).toList();
  }

  private MethodInfo method(String name) {
    return (MethodInfo) program.get("Main").membersNamed(name).get(0);
  }

  private static final class NoRules implements Assumptions {
    @Override
    public Object fixedResultOf(Item member) {
      return null;
    }

    @Override
    public boolean varies(Item member) {
      return false;
    }

    @Override
    public boolean hasUnseenUsers(FieldInfo field) {
      return false;
    }

    @Override
    public boolean standsForUnseenClasses(ClassInfo type) {
      return false;
    }

    @Override
    public boolean borrows(MethodInfo method) {
      return false;
    }

    @Override
    public boolean staysWhole(MethodInfo method) {
      return false;
    }

    @Override
    public boolean waitsForOthers(ClassInfo made, MethodInfo maker) {
      return false;
    }

    @Override
    public void whenNeeded(Lambda lambda, Runnable action) {
      action.run();
    }
  }
}
