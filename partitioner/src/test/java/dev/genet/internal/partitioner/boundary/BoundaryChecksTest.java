package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.api.Test;

/** What the build says about code that a boundary would change. */
class BoundaryChecksTest {
  @Test
  void whatCannotCrossIsAnErrorAtItsCallSite() {
    Project project =
        Project.of(
            """
            public class Main {
              public static void main(String[] a) throws Exception {
                Entry entry = new Entry();
                entry.serve(new java.net.Socket());
                entry.keep(new Thread());
                entry.each(() -> {});
                entry.open = 1;
                System.out.println(Entry.SHARED);
                entry.send(new Envelope());
                entry.cursor();
                new Entry() {};
                entry.serve(null);
              }
            }
            """,
            "class Envelope { java.util.List<java.net.Socket> sockets; }",
            """
            class Entry {
              static final Object SHARED = new Object();
              int open;
              void serve(java.net.Socket socket) {}
              void keep(Object any) {}
              void each(Runnable action) {}
              void send(Envelope envelope) {}
              void neverCalled(Thread thread) {}
              Runnable cursor() { return new Runnable() { public void run() { open++; } }; }
            }
            """);
    assertThat(Plans.refusal(project, "Entry").lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        "Main.java:4",
                        "argument 1 of Entry#serve",
                        "no codec for java.net.Socket",
                        "Pass the data"),
            line -> assertThat(line).contains("Main.java:5", "java.lang.Thread"),
            line -> assertThat(line).contains("Main.java:6", "lambda"),
            line -> assertThat(line).contains("Main.java:7", "Entry#open", "Add a method"),
            line -> assertThat(line).contains("Main.java:8", "Entry#SHARED"),
            line -> assertThat(line).contains("Main.java:9", "Envelope#sockets", "java.net.Socket"),
            line ->
                assertThat(line)
                    .contains("Main.java:10", "Entry$1 uses the fields of an entry object"),
            line -> assertThat(line).contains("Main.java:11", "Main$1 extends an entry class"));
  }

  @Test
  void whatWouldDifferQuietlyIsAnErrorOrAWarning() {
    Project project =
        Project.of(
            """
            public class Main {
              static int level;
              static final java.util.List<String> LOG = new java.util.ArrayList<>();
              public static void main(String[] a) { level = 1; new Entry().keep(new int[1], "text"); System.out.println(LOG); }
            }
            """,
            """
            class Entry {
              int[] numbers; String text;
              void keep(int[] numbers, String text) { this.numbers = numbers; this.text = text; }
              int[] numbers() { return numbers; }
              int[] copy() { return numbers.clone(); }
              void log() { Main.LOG.add("at " + Main.level); }
              String env() { return System.getenv("<b>&") + System.getProperty("passed") + System.lineSeparator(); }
              native void foreign();
            }
            """);
    assertThat(Plans.refusal(project, "Entry", "<Include>Entry</Include>").lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("the enclave changes what is in the static field Main#LOG"),
            line -> assertThat(line).contains("the host writes the static field Main#level"));
    Plan plan =
        Plans.of(
            project,
            "Entry",
            "<Include>Entry</Include>",
            "<Setting>passed</Setting>",
            "<Separate>Main#level</Separate>",
            "<Separate>Main#LOG</Separate>");
    assertThat(Plans.warnings(plan).lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("<Setting><b>&</Setting>"),
            line -> assertThat(line).contains("Entry#foreign()", "<NativeLibrary>"));
  }

  @Test
  void sharingThroughAGetterIsABuildError() {
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) { Box.get().size = 1; Entry e = new Entry(); e.keep(e.wrap()); } }",
            "class Box { static final Box ONE = new Box(null); static Box get() { return ONE; } int size; int[] data; Box(int[] d) { data = d; } }",
            "class Entry { int[] own; void keep(Box box) { own = box.data; } Box wrap() { own = new int[Box.get().size]; return new Box(own); } }");
    assertThat(Plans.refusal(project, "Entry").lines())
        .singleElement()
        .asString()
        .contains("the host changes what is in the static field Box#ONE");
  }

  @Test
  void misuseIsABuildError() {
    Project asking =
        Project.of(
            "public class Main { static Thread worker; public static void main(String[] a) { new Entry().run(() -> 1); } }",
            "interface Oracle { int[] FIXED = {}; int ask(); }",
            "class Entry { int run(Oracle oracle) { return oracle.ask(); } }");
    assertThat(
            Plans.refusal(
                asking,
                "Entry",
                "<Callback>Oracle</Callback>",
                "<SharedStatic>Main#worker</SharedStatic>"))
        .contains("Main#worker: cannot be shared");
    assertThat(
            Plans.refusal(
                asking,
                "Entry",
                "<Callback>java.lang.Runnable</Callback>",
                "<SharedStatic>Oracle#FIXED</SharedStatic>"))
        .contains("the field of an interface");
  }
}
