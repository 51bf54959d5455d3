package dev.genet.internal.typecheck.flow;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.common.collect.Iterables.getOnlyElement;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is the body of {@code main}, and says which classes reach {@code Vault.take}. */
class PointsToTest {
  private static final String CLASSES =
      """
      import java.util.*;
      import java.util.function.*;
      class A {}
      class B {}
      class Box { Object held; }
      interface Taker { void take(Object value); }
      class Decoy implements Taker { public void take(Object value) {} }
      class Vault implements Taker { public void take(Object value) {} void sign(byte[] digest) {} }
      class Main {
        static void neverCalled() { new Vault().take(new B()); }
        public static void main(String[] args) throws Exception { Vault vault = new Vault(); %s }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          new B(); vault.take(new A());                                                      | A
          vault.take(args.length > 0 ? new A() : new B());                                   | A B
          Object any = args.length > 0 ? new A() : new B(); vault.take((B) any);             | B
          Box x = new Box(), y = new Box(); x.held = new A(); y.held = new B(); vault.take(x.held); | A
          List<Object> x = new ArrayList<>(); x.add(new A()); List.of(new B()); vault.take(x.get(0)); | A
          vault.take(Map.of(new A(), new B()).values().iterator().next());                   | B
          A a = new A(); Supplier<Object> later = () -> a; vault.take(later.get());          | A
          Consumer<Object> into = vault::take; into.accept(new A());                         | A
          Taker x = vault, y = new Decoy(); x.take(new A()); y.take(new B());                | A
          vault.take(Class.forName(args[0]).getConstructor().newInstance());                 | ?
          """)
  void onlyWhatFlowsThereArrives(String main, String expected) {
    Analysis analysis = new Analysis(main, Cache.NONE);

    assertThat(namesOf(analysis.passed())).isEqualTo(expected);
  }

  @Test
  void anEntryMethodThatNoLiveCodeCallsHasNoOperands() {
    Analysis analysis = new Analysis("", Cache.NONE);

    assertThat(analysis.found.operandsOf(analysis.take)).isNull();
  }

  @Test
  void whatTheJdkIsHandedEscapes() {
    Analysis analysis = new Analysis("new EventObject(new A()); new B();", Cache.NONE);

    assertThat(analysis.found.hasEscaped(analysis.program.get("A"))).isTrue();
    assertThat(analysis.found.hasEscaped(analysis.program.get("B"))).isFalse();
  }

  @Test
  void anEditThatMovesNoReferenceFindsItsAnswerInTheCache() throws IOException {
    Cache cache = Cache.in(folder);
    String main = "Box box = new Box(); box.held = List.of(new %s()); vault.take(box); int n = %s;";

    assertThat(new Analysis(main.formatted("A", "1"), cache).heldInTheList()).isEqualTo("A");
    assertThat(solutionsStored()).isOne();
    assertThat(new Analysis(main.formatted("A", "args.length * 7"), cache).heldInTheList())
        .isEqualTo("A");
    assertThat(solutionsStored()).isOne();
    assertThat(new Analysis(main.formatted("A(), new B", "1"), cache).heldInTheList())
        .isEqualTo("A B");
    assertThat(solutionsStored()).isEqualTo(2);
  }

  @Test
  void nothingIsSolvedWhereTheTypesSayAll() throws IOException {
    Analysis called = new Analysis("vault.sign(new byte[1]);", Cache.in(folder));
    Analysis uncalled = new Analysis("", Cache.NONE);

    assertThat(called.found.operandsOf(called.sign))
        .map(PointsToTest::namesOf)
        .containsExactly("Vault", "");
    assertThat(solutionsStored()).isZero();
    assertThat(uncalled.found.operandsOf(uncalled.sign)).isNull();
  }

  private long solutionsStored() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> file.toString().contains("points-to"))
          .count();
    }
  }

  private static String namesOf(Set<Allocation> objects) {
    return objects.stream()
        .map(
            object -> object.kind() == Allocation.Kind.UNKNOWN ? "?" : object.type().getClassName())
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** Takes every method to be reached on the host, and leaves it to Spark to find which run. */
  private static final class Analysis {
    final Program program;
    final BoundaryMethod take;
    final BoundaryMethod sign;
    final PointsTo found;

    Analysis(String main, Cache cache) {
      Project project = Project.of(CLASSES.formatted(main));
      Application application =
          Application.read(project.configure("Vault"), Programs.of(project), new Diagnostics());
      program = application.program();
      ClassInfo vault = program.get("Vault");
      take = new BoundaryMethod(vault, (MethodInfo) vault.membersNamed("take").get(0));
      sign = new BoundaryMethod(vault, (MethodInfo) vault.membersNamed("sign").get(0));
      Set<ClassInfo> classes = program.classNames().map(program::get).collect(toImmutableSet());
      Set<MethodInfo> methods =
          classes.stream().flatMap(type -> type.methods().stream()).collect(toImmutableSet());
      Set<ClassInfo> instantiated =
          Stream.concat(
                  classes.stream(),
                  Stream.of("Supplier", "Consumer")
                      .map(name -> program.get("java/util/function/" + name)))
              .collect(toImmutableSet());
      Set<Item> roots = Set.copyOf(program.get("Main").membersNamed("main"));
      found =
          PointsTo.analyse(
              program,
              application.configuration(),
              new WholeProgram(
                  methods,
                  methods,
                  classes,
                  instantiated,
                  roots,
                  List.of(),
                  WholeProgram.Watched.NOTHING,
                  cache),
              List.of(take, sign));
    }

    Set<Allocation> passed() {
      return Objects.requireNonNull(found.operandsOf(take)).get(1);
    }

    String heldInTheList() {
      FieldInfo held = program.get("Box").fields().get(0);
      return namesOf(
          found.inSlot(getOnlyElement(found.inField(getOnlyElement(passed()), held)), 0));
    }
  }
}
