package dev.genet.internal.partitioner.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Widening;
import dev.genet.kit.OwnClasses;
import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What each path of an input permits, and how a changed host is refused. */
class ProfilesTest {
  private static final String SHAPES =
      """
      import java.util.*;
      interface Shape {}
      record Circle() implements Shape {}
      record Square() implements Shape {}
      class Loud implements Shape {
        static { System.out.println("Loud is initialized"); }
        public String toString() { return "Loud"; }
      }
      record Counted(int number) implements Shape {
        Counted { System.out.println("Counted is built"); }
      }
      class Part { Shape body; Part(Shape body) { this.body = body; } }
      class Request { List<Part> parts = new ArrayList<>(); Map<Shape, Shape> index = new HashMap<>(); Shape[] spare; }
      class Link { Link next; Shape value; }
      class Box<T> { T item; T[] more; }
      """;

  @TempDir Path folder;

  private static Project project(String vault, String main) {
    return Project.of(SHAPES)
        .compile(List.of("-g"), "import java.util.*; class Vault {" + vault + "}", mainOf(main));
  }

  /** Makes a library of the classes that the project has so far, and that match. */
  private void moveToJar(Project project, String glob) throws IOException {
    Path jar = folder.resolve("library.jar");
    try (FileSystem entries = FileSystems.newFileSystem(jar, Map.of("create", true));
        DirectoryStream<Path> files = Files.newDirectoryStream(project.classes(), glob)) {
      for (Path file : files) {
        Files.move(file, entries.getPath(file.getFileName().toString()));
      }
    }
    project.library(jar);
  }

  private static String mainOf(String statements) {
    return "import java.util.*; public class Main { public static void main(String[] a) throws Exception {"
        + " Vault vault = new Vault(); "
        + statements
        + "} static void attempt(Runnable call) {"
        + " try { call.run(); System.out.println(\"accepted\"); }"
        + " catch (RuntimeException e) { System.out.println(e); e.printStackTrace(System.err); } } }";
  }

  /** Runs another host against the same enclave. */
  private static Loopback.Run changed(Project project, Loopback built, String statements)
      throws IOException {
    project.compile(List.of(), mainOf(statements));
    return built.partitioned();
  }

  private static InputProfiles.State stateAt(Plan plan, String method, String path) {
    List<InputProfiles.State> states = plan.inputs().states();
    List<String> labels = List.of(path.split("(?=[.\\[])", -1));
    int state =
        plan.inputs().roots().values().stream()
            .flatMap(List::stream)
            .filter(
                root -> root.member().endsWith("#" + method) && root.name().equals(labels.get(0)))
            .findFirst()
            .orElseThrow()
            .state();
    for (String label : labels.subList(1, labels.size())) {
      state =
          states.get(state).rules().values().stream()
              .flatMap(rule -> rule.steps().stream())
              .filter(step -> step.label().equals(label))
              .findFirst()
              .orElseThrow()
              .state();
    }
    return states.get(state);
  }

  private static List<String> allowedAt(Plan plan, String method, String path) {
    return namesIn(stateAt(plan, method, path));
  }

  private static List<String> namesIn(InputProfiles.State state) {
    return state.rules().keySet().stream().map(Object::toString).distinct().toList();
  }

  @Test
  void eachPathHasItsOwnClassesAndARefusalSaysHowToAddOne() throws IOException {
    String honest =
        """
        Request request = new Request();
        request.parts.add(new Part(new Circle()));
        request.index.put(new Circle(), new Square());
        request.spare = new Square[] {new Square()};
        List<Shape> other = new ArrayList<>(List.of(new Square()));
        System.out.println(vault.handle(request) + vault.count(other));
        """;
    Project project =
        project(
            "String handle(Request request) { return \"\" + request.parts.get(0).body; }"
                + " int count(List<Shape> shapes) { return shapes.size(); }",
            honest);
    Loopback built = new Loopback(folder, project, "Vault");
    built.same();
    Plan plan = built.plan();
    assertThat(plan.inputs().states()).allMatch(state -> state.widened() == null);
    for (String expected :
        List.of(
            "request Request",
            "request.parts java.util.ArrayList",
            "request.parts[*].body Circle",
            "request.index[key] Circle",
            "request.index[value] Square",
            "request.spare Square[]",
            "request.spare[*] Square",
            "shapes[*] Square")) {
      String[] parts = expected.split(" ", -1);
      assertThat(allowedAt(plan, parts[0].startsWith("request") ? "handle" : "count", parts[0]))
          .containsExactly(parts[1]);
    }
    assertThat(Plans.kept(plan))
        .as("a class that no path permits")
        .noneMatch(kept -> kept.startsWith("Loud"));

    String swapped =
        """
        Request request = new Request();
        request.parts.add(new Part(new Square()));
        attempt(() -> vault.handle(request));
        attempt(() -> vault.count(new LinkedList<>()));
        attempt(() -> vault.count(new ArrayList<>(List.of(new Square()))));
        """;
    String allow = "<Allow member=\"Vault#handle\" path=\"request.parts[*].body\">Square</Allow>";
    Loopback.Run refused = changed(project, built, swapped);
    assertThat(refused.succeeded().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo(
                        "dev.genet.InputRejectedException: The enclave refused the input of Vault#handle:"
                            + " request.parts[*].body is a Square, but may only be Circle."
                            + " If the program means to pass it, add "
                            + allow
                            + " to genet.xml [GEN601]."),
            line -> assertThat(line).contains("shapes is a java.util.LinkedList"),
            line -> assertThat(line).isEqualTo("accepted"));
    assertThat(refused.err())
        .containsSubsequence("dev.genet.internal.enclave.Dispatcher", "Main.main");

    built = new Loopback(folder, project.compile(List.of(), mainOf(honest)), "Vault", allow);
    assertThat(allowedAt(built.plan(), "handle", "request.index[key]")).containsExactly("Circle");
    assertThat(changed(project, built, swapped).succeeded()).startsWith("accepted");
  }

  @Test
  void nothingRunsOrLoadsBeforeTheWholeMessageHasPassed() throws IOException {
    Project project =
        project(
            "void first(Shape one, Shape two) {} void second(Shape any) {}",
            "vault.first(new Counted(1), new Circle()); vault.second(new Loud());");
    Loopback built = new Loopback(folder, project, "Vault");
    assertThat(
            changed(
                    project,
                    built,
                    "Shape one = new Counted(1), two = new Loud(); attempt(() -> vault.first(one, two));")
                .succeeded())
        .containsOnlyOnce("Counted is built")
        .containsOnlyOnce("Loud is initialized")
        .contains("two is a Loud");
  }

  @Test
  void recursiveTypeHasNoDepthLimitAndAllowTakesAWildcard() throws IOException {
    String chain =
        """
        Link first = new Link();
        first.value = new %s();
        for (int i = 0; i < 100_000; i++) { Link before = new Link(); before.next = first; first = before; }
        Link chain = first;
        attempt(() -> vault.walk(chain));
        """;
    Project project = project("void walk(Link link) {}", chain.formatted("Circle"));
    String allow = "<Allow member=\"Vault#walk\" path=\"link.**.value\">Square</Allow>";
    Loopback built = new Loopback(folder, project, "Vault");
    built.same();
    assertThat(changed(project, built, chain.formatted("Square")).succeeded()).contains(allow);

    project.compile(List.of(), mainOf(chain.formatted("Circle")));
    built = new Loopback(folder, project, "Vault", allow);
    assertThat(changed(project, built, chain.formatted("Square")).succeeded())
        .isEqualTo("accepted\n");
  }

  @Test
  void handlesAndSharedStaticsAreCheckedLikeValues() throws IOException {
    Project project =
        project(
            "static Shape current; static class Savings extends Vault {} void merge(Vault other) { current.toString(); }",
            "Vault.current = new Circle(); vault.merge(new Vault()); new Vault.Savings();");
    Loopback built =
        new Loopback(
            folder,
            project,
            "Vault",
            "Vault.Savings",
            "<SharedStatic>Vault#current</SharedStatic>");
    assertThat(
            changed(
                    project,
                    built,
                    "attempt(() -> vault.merge(new Vault.Savings()));"
                        + " Vault.current = new Square(); attempt(() -> vault.merge(vault));")
                .succeeded())
        .contains(
            "other is a Vault$Savings, but may only be Vault.",
            "<Allow member=\"Vault#current\" path=\"current\">Square</Allow>");
  }

  @Test
  void enclavesOwnCallsOfAnEntryMethodPermitNothing() {
    Project project =
        project(
            "void draw(Shape shape) {} void inside() { draw(new Square()); } Shape make() { return new Counted(1); }",
            "vault.draw(new Circle()); vault.inside(); vault.draw(vault.make());");
    assertThat(allowedAt(Plans.of(project, "Vault"), "draw", "shape"))
        .containsExactly("Circle", "Counted");
  }

  @Test
  void onlyWhatReflectionOrDeserializationTouchesIsWidened() throws IOException {
    Project project =
        project(
            "void named(Shape shape) {} void read(List<Circle> circles) {} void plain(Shape shape) {}",
            """
                vault.named((Shape) Class.forName(a[0]).getDeclaredConstructor().newInstance());
                var bytes = new java.io.ByteArrayOutputStream();
                try (var out = new java.io.ObjectOutputStream(bytes)) { out.writeObject(new Vector<>()); }
                vault.read((List<Circle>) new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray())).readObject());
                vault.plain(new Circle());
                System.out.println("done");
                """);
    Loopback built = new Loopback(folder, project, "Vault");
    built.same("Square");
    Plan plan = built.plan();
    assertThat(allowedAt(plan, "named", "shape"))
        .containsExactly("Circle", "Counted", "Loud", "Square");
    assertThat(stateAt(plan, "named", "shape").widened()).isEqualTo(Widening.REFLECTION);
    assertThat(allowedAt(plan, "read", "circles[*]")).containsExactly("Circle");
    assertThat(allowedAt(plan, "plain", "shape")).containsExactly("Circle");
  }

  /** Each is a program of its own, since one use of reflection widens much else. */
  static Stream<String> whatTheJdkDoesBehindTheScenesIsAccepted() {
    return Stream.of(
        """
        attempt(() -> vault.take(Marked.class.getAnnotation(Mark.class).value()));
        attempt(() -> vault.name(Shape.class));
        class Key implements Comparable<Key> {
          Object load;
          public int compareTo(Key other) { vault.take(other.load); return 0; }
        }
        class Probe { public boolean equals(Object other) { vault.take(((Link) other).value); return true; } }
        Key one = new Key() {}, two = new Key() { public int compareTo(Key other) { return 0; } };
        two.load = new Square();
        attempt(() -> Collections.sort(Arrays.asList(two, one)));
        Link link = new Link();
        link.value = new Circle();
        attempt(() -> Objects.equals(new Probe(), link));
        """,
        """
        class Sealed implements java.io.Serializable {
          transient Object load = new Square();
          private void writeObject(java.io.ObjectOutputStream out) { attempt(() -> Holder.vault.take(load)); }
        }
        record Outer(Sealed sealed) implements java.io.Serializable {}
        new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject(new Outer(new Sealed()));
        """,
        "Class.forName(a[0]);");
  }

  @ParameterizedTest
  @MethodSource
  void whatTheJdkDoesBehindTheScenesIsAccepted(String statements) throws IOException {
    Project project =
        Project.of(
            SHAPES,
            "class Vault { void take(Object any) {} void name(Class<?> type) {} }",
            "class Holder { static Vault vault = new Vault(); }",
            "class Plugin { static { Main.attempt(() -> Holder.vault.take(new Square())); } }",
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Mark { String[] value(); }",
            "@Mark(\"text\") class Marked {}",
            mainOf("vault.take(1);" + statements));
    assertThat(new Loopback(folder, project, "Vault").same("Plugin")).startsWith("accepted");
  }

  @Test
  void librarysReflectionLeavesAnEntryMethodThatItCannotReachNarrow() {
    Project project =
        Project.of(
            SHAPES,
            "public class Vault { public void draw(Shape shape) { new Square(); } }",
            mainOf(
                "new com.google.gson.Gson().fromJson(\"{}\", Link.class); vault.draw(new Circle());"));
    project.library(OwnClasses.locationOf(com.google.gson.Gson.class));
    assertThat(allowedAt(Plans.of(project, "Vault"), "draw", "arg0")).containsExactly("Circle");
  }

  @Test
  void fieldThatOnlyReflectionTouchesIsWidened() throws IOException {
    Project project =
        project(
            "void walk(Link link) {}",
            "Link link = new Link(); Link.class.getDeclaredField(a[0]).set(link, new Square()); attempt(() -> vault.walk(link));");
    assertThat(new Loopback(folder, project, "Vault").same("value")).isEqualTo("accepted\n");
  }

  @Test
  void libraryCodeTooFarAwayToAnalyseCountsAsReflection() throws IOException {
    List<String> library = new ArrayList<>();
    library.add("public class Slot { public Object load; public static Object shared; }");
    library.add("public interface Sink { void take(Object any); }");
    library.add(
        "class Deep9 { static void m0(Slot slot, Sink sink) { slot.load = 1L; Slot.shared = 'c'; sink.take(2.0); } }");
    for (int type = 0; type < 9; type++) {
      String next = "Deep" + (type + 1) + ".m0";
      library.add(
          IntStream.range(0, 1000)
              .mapToObj(
                  i ->
                      "public static void m%d(Slot slot, Sink sink) { %s(slot, sink); }"
                          .formatted(i, i == 999 ? next : "m" + (i + 1)))
              .collect(Collectors.joining("\n", "public class Deep" + type + " {", "}")));
    }
    Project project = Project.of(library.toArray(String[]::new));
    project.compile(
        List.of("-g"),
        "class Vault implements Sink { public void take(Object any) {} void filled(Slot slot) {}"
            + " void shared(Object value) {} void near(Object value) {} }",
        mainOf(
            """
            Slot slot = new Slot();
            vault.take("text");
            Thread deep = new Thread(null, () -> attempt(() -> Deep0.m0(slot, vault)), "deep", 16 << 20);
            deep.start();
            deep.join();
            attempt(() -> vault.filled(slot));
            attempt(() -> vault.shared(Slot.shared));
            vault.near("text");
            """));
    moveToJar(project, "{Deep,Slot,Sink}*");
    Loopback built = new Loopback(folder, project, "Vault");
    built.same();
    Plan plan = built.plan();
    assertThat(stateAt(plan, "filled", "slot.load").widened()).isEqualTo(Widening.LARGE_PROGRAM);
    assertThat(allowedAt(plan, "near", "value")).containsExactly("java.lang.String");
  }

  @Test
  void withoutAMainClassDeclaredTypesDecideWithTheirArguments() throws IOException {
    Project project =
        project(
            "void put(Box<Circle> box, Map<String, List<? extends Shape>> shapes) {} void any(Object one, Object two) {}",
            "");
    moveToJar(project.compile(List.of(), "public class Extra {}"), "Extra.class");
    Path rules = project.configure("Vault", "<Allow member='Vault#any' path='arg0'>Extra</Allow>");
    Files.writeString(rules, Files.readString(rules).replace("<MainClass>Main</MainClass>", ""));
    Plan plan = Plans.of(project.classPath(), rules);
    assertThat(allowedAt(plan, "put", "box.item")).containsExactly("Circle");
    assertThat(allowedAt(plan, "put", "shapes[key]")).containsExactly("java.lang.String");
    assertThat(stateAt(plan, "put", "shapes[value][*]").widened())
        .isEqualTo(Widening.NO_MAIN_CLASS);
    assertThat(allowedAt(plan, "any", "one")).contains("Extra");
    assertThat(plan.inputs().states())
        .filteredOn(state -> namesIn(state).contains("Extra"))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<Allow>Square</Allow>|Write it as <Allow member=",
        "<Allow member='Vault#hand' path='request'>Square</Allow>|Did you mean handle",
        "<Allow member='Vault#handle' path='request.parts[0]'>Square</Allow>|is not a path",
        "<Allow member='Vault#handle' path='input'>Square</Allow>|Paths start with this or request",
        "<Allow member='Vault#handle' path='request.part'>Square</Allow>|has the path request.part",
        "<Allow member='Vault#handle' path='request.spare[*]'>Link</Allow>|Link cannot stand at",
        "<Allow member='Vault#handle' path='request.spare[*]'>Shape</Allow>|Name a concrete class",
        "<Allow member='Vault#handle' path='request.spare[*]'>Sqare</Allow>|Did you mean Square"
      })
  void mistakenAllowRuleIsAnError(String rule, String message) {
    Project project = project("void handle(Request request) {}", "vault.handle(new Request());");
    assertThat(Plans.refusal(project, "Vault", rule)).contains("genet.xml:3", message);
  }
}
