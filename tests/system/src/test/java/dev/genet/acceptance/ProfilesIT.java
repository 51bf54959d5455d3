package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.audit.Claim;
import dev.genet.internal.partitioner.report.InputRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What each path of an input permits, and how a changed host is refused. */
class ProfilesIT {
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

  private App compile(String vault, String main) throws IOException {
    App app = App.empty(folder);
    App.javac(
        app.classes,
        List.of("-g"),
        SHAPES,
        "import java.util.*; class Vault {" + vault + "}",
        mainOf(main));
    return app;
  }

  private static String mainOf(String statements) {
    return "import java.util.*; public class Main { public static void main(String[] a) throws Exception {"
        + " Vault vault = new Vault(); "
        + statements
        + "} static void attempt(Runnable call) {"
        + " try { call.run(); System.out.println(\"accepted\"); }"
        + " catch (RuntimeException e) { System.out.println(e); e.printStackTrace(); } } }";
  }

  private static Outcome changed(App app, String statements) throws IOException {
    App.javac(app.classes, List.of(), mainOf(statements));
    return app.partitioned();
  }

  private static InputRules.State rule(App app, String method, String path) throws IOException {
    InputRules rules = app.report().inputRules();
    String[] labels = path.split("(?=[.\\[])", -1);
    InputRules.State state =
        rules.roots().stream()
            .filter(root -> root.member().contains("#" + method) && root.name().equals(labels[0]))
            .map(root -> rules.states().get(root.state()))
            .findFirst()
            .orElseThrow();
    for (String label : List.of(labels).subList(1, labels.length)) {
      state =
          state.steps().stream()
              .filter(step -> step.label().equals(label))
              .map(step -> rules.states().get(step.state()))
              .findFirst()
              .orElseThrow();
    }
    return state;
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
    App app =
        compile(
                "String handle(Request request) { return \"\" + request.parts.get(0).body; }"
                    + " int count(List<Shape> shapes) { return shapes.size(); }",
                honest)
            .partition("Vault");
    app.same();
    assertThat(app.report().inputRules().states()).allMatch(state -> state.widened() == null);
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
      assertThat(rule(app, "", parts[0]).allowed()).containsExactly(parts[1]);
    }
    assertThat(Claim.allIn(app.output))
        .as("a class that no path permits")
        .noneMatch(kept -> kept.name().startsWith("Loud"));

    String swapped =
        """
        Request request = new Request();
        request.parts.add(new Part(new Square()));
        attempt(() -> vault.handle(request));
        attempt(() -> vault.count(new LinkedList<>()));
        attempt(() -> vault.count(new ArrayList<>(List.of(new Square()))));
        """;
    String allow = "<Allow member=\"Vault#handle\" path=\"request.parts[*].body\">Square</Allow>";
    Outcome refused = changed(app, swapped);
    assertThat(refused.succeeded().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo(
                        "dev.genet.InputRejectedException: The enclave refused the input of Vault#handle:"
                            + " request.parts[*].body is a Square, but may only be Circle."
                            + " If the program means to pass it, add "
                            + allow
                            + " to genet.xml."),
            line -> assertThat(line).contains("shapes is a java.util.LinkedList"),
            line -> assertThat(line).isEqualTo("accepted"));
    assertThat(refused.err())
        .containsSubsequence("dev.genet.internal.enclave.Dispatcher", "Main.main");

    App.javac(app.classes, List.of(), mainOf(honest));
    app.partition("Vault", allow);
    assertThat(rule(app, "handle", "request.index[key]").allowed()).containsExactly("Circle");
    assertThat(changed(app, swapped).succeeded()).startsWith("accepted");
  }

  @Test
  void nothingRunsOrLoadsBeforeTheWholeMessageHasPassed() throws IOException {
    App app =
        compile(
                "void first(Shape one, Shape two) {} void second(Shape any) {}",
                "vault.first(new Counted(1), new Circle()); vault.second(new Loud());")
            .partition("Vault");
    assertThat(
            changed(
                    app,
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
    App app = compile("void walk(Link link) {}", chain.formatted("Circle"));
    String allow = "<Allow member=\"Vault#walk\" path=\"link.**.value\">Square</Allow>";
    app.partition("Vault").same();
    assertThat(changed(app, chain.formatted("Square")).succeeded()).contains(allow);

    App.javac(app.classes, List.of(), mainOf(chain.formatted("Circle")));
    app.partition("Vault", allow);
    assertThat(changed(app, chain.formatted("Square")).succeeded()).isEqualTo("accepted\n");
  }

  @Test
  void handlesAndSharedStaticsAreCheckedLikeValues() throws IOException {
    App app =
        compile(
            "static Shape current; static class Savings extends Vault {} void merge(Vault other) {}",
            "Vault.current = new Circle(); vault.merge(new Vault()); new Vault.Savings();");
    app.partition("Vault", "Vault.Savings", "<SharedStatic>Vault#current</SharedStatic>");
    assertThat(
            changed(
                    app,
                    "attempt(() -> vault.merge(new Vault.Savings()));"
                        + " Vault.current = new Square(); attempt(() -> vault.merge(vault));")
                .succeeded())
        .contains(
            "other is a Vault$Savings, but may only be Vault.",
            "<Allow member=\"Vault#current\" path=\"current\">Square</Allow>");
  }

  @Test
  void enclavesOwnCallsOfAnEntryMethodPermitNothing() throws IOException {
    App app =
        compile(
                "void draw(Shape shape) {} void inside() { draw(new Square()); } Shape make() { return new Counted(1); }",
                "vault.draw(new Circle()); vault.inside(); vault.draw(vault.make());")
            .partition("Vault");
    assertThat(rule(app, "draw", "shape").allowed()).containsExactly("Circle", "Counted");
  }

  @Test
  void onlyWhatReflectionOrDeserializationTouchesIsWidened() throws IOException {
    App app =
        compile(
                "void named(Shape shape) {} void read(List<Circle> circles) {} void plain(Shape shape) {}",
                """
                vault.named((Shape) Class.forName(a[0]).getDeclaredConstructor().newInstance());
                var bytes = new java.io.ByteArrayOutputStream();
                try (var out = new java.io.ObjectOutputStream(bytes)) { out.writeObject(new Vector<>()); }
                vault.read((List<Circle>) new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray())).readObject());
                vault.plain(new Circle());
                System.out.println("done");
                """)
            .partition("Vault");
    app.same("Square");
    assertThat(rule(app, "named", "shape").allowed())
        .containsExactly("Circle", "Counted", "Loud", "Square");
    assertThat(rule(app, "named", "shape").widened()).contains("reflection");
    assertThat(rule(app, "read", "circles[*]").allowed()).containsExactly("Circle");
    assertThat(rule(app, "plain", "shape").allowed()).containsExactly("Circle");
    assertThat(Files.readString(app.output.resolve("report.html")))
        .contains("may come from reflection");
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
    App app = App.empty(folder);
    App.javac(
        app.classes,
        List.of(),
        SHAPES,
        "class Vault { void take(Object any) {} void name(Class<?> type) {} }",
        "class Holder { static Vault vault = new Vault(); }",
        "class Plugin { static { Main.attempt(() -> Holder.vault.take(new Square())); } }",
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Mark { String[] value(); }",
        "@Mark(\"text\") class Marked {}",
        mainOf("vault.take(1);" + statements));
    assertThat(app.partition("Vault").same("Plugin")).startsWith("accepted");
  }

  @Test
  void librarysReflectionLeavesAnEntryMethodThatItCannotReachNarrow() throws IOException {
    App app = App.empty(folder);
    String gson = App.locationOf(com.google.gson.Gson.class).toString();
    app.classPath.add(gson);
    App.javac(
        app.classes,
        List.of("-cp", gson),
        SHAPES,
        "public class Vault { public void draw(Shape shape) { new Square(); } }",
        mainOf(
            "new com.google.gson.Gson().fromJson(\"{}\", Link.class); vault.draw(new Circle());"));
    assertThat(rule(app.partition("Vault"), "draw", "arg0").allowed()).containsExactly("Circle");
  }

  @Test
  void fieldThatOnlyReflectionTouchesIsWidened() throws IOException {
    compile(
            "void walk(Link link) {}",
            "Link link = new Link(); Link.class.getDeclaredField(a[0]).set(link, new Square()); attempt(() -> vault.walk(link));")
        .partition("Vault")
        .same("value");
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
    App app = App.empty(folder);
    Path classes = App.javac(folder.resolve("library"), List.of(), library.toArray(String[]::new));
    app.classPath.add(Jars.pack(classes, folder.resolve("library.jar"), "").toString());
    App.javac(
        app.classes,
        List.of("-g", "-cp", classes.toString()),
        "class Vault implements Sink { public void take(Object any) {} void filled(Slot slot) {}"
            + " void shared(Object value) {} void near(Object value) {} }",
        mainOf(
            """
            Slot slot = new Slot();
            vault.take("text");
            attempt(() -> Deep0.m0(slot, vault));
            attempt(() -> vault.filled(slot));
            attempt(() -> vault.shared(Slot.shared));
            vault.near("text");
            """));
    app.jvmOptions.add("-Xss16m");
    app.partition("Vault").same();
    assertThat(rule(app, "filled", "slot.load").widened()).contains("too far from the application");
    assertThat(rule(app, "near", "value").allowed()).containsExactly("java.lang.String");
  }

  @Test
  void withoutAMainClassDeclaredTypesDecideWithTheirArguments() throws IOException {
    App app =
        compile(
            "void put(Box<Circle> box, Map<String, List<? extends Shape>> shapes) {} void any(Object one, Object two) {}",
            """
            Box<Circle> box = new Box<>();
            box.item = new Circle();
            ((Box) box).more = new Object[] {new Circle()};
            attempt(() -> vault.put(box, Map.of("key", (List) Arrays.<Object>asList(new Square()))));
            """);
    Files.writeString(
        app.config,
        "<Enclave><EntryClass>Vault</EntryClass><Allow member='Vault#any' path='arg0'>Extra</Allow></Enclave>");
    Path library = App.javac(folder.resolve("library"), List.of(), "public class Extra {}");
    app.classPath.add(Jars.pack(library, folder.resolve("library.jar"), "").toString());
    app.tryPartition().succeeded();
    app.same();
    assertThat(rule(app, "put", "box.item").allowed()).containsExactly("Circle");
    assertThat(rule(app, "put", "shapes[key]").allowed()).containsExactly("java.lang.String");
    assertThat(rule(app, "put", "shapes[value][*]").widened()).isEqualTo("there is no MainClass");
    assertThat(rule(app, "any", "one").allowed()).contains("Extra");
    assertThat(app.report().inputRules().states())
        .filteredOn(rule -> rule.allowed().contains("Extra"))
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
  void mistakenAllowRuleIsAnError(String rule, String message) throws IOException {
    App app = compile("void handle(Request request) {}", "vault.handle(new Request());");
    assertThat(app.configure("Vault", rule).tryPartition().refused())
        .contains("genet.xml:3", message);
  }
}
