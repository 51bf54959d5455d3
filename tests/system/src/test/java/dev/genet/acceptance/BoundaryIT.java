package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the build says about code that a boundary would change. */
class BoundaryIT {
  @TempDir Path folder;

  @Test
  void whatCannotCrossIsAnErrorAtItsCallSite() throws IOException {
    App app =
        App.compile(
            folder,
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
    assertThat(app.configure("Entry").tryPartition().refused().lines())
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
  void whatWouldDifferQuietlyIsAWarning() throws IOException {
    App app =
        App.compile(
            folder,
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
    Outcome build =
        app.configure("Entry", "<Include>Entry</Include>", "<Setting>passed</Setting>")
            .tryPartition();
    build.succeeded();
    assertThat(build.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("Entry.java:3", "keeps its mutable argument 1"),
            line -> assertThat(line).contains("Entry.java:4", "returns mutable state"),
            line -> assertThat(line).contains("the host writes the static field Main#level"),
            line -> assertThat(line).contains("the enclave writes the static field Main#LOG"),
            line -> assertThat(line).contains("<Setting><b>&</Setting>"),
            line -> assertThat(line).contains("Entry#foreign()", "<NativeLibrary>"));
    assertThat(Files.readString(app.output.resolve("report.html")))
        .contains("&lt;b&gt;&amp;")
        .doesNotContain("<b>");
  }

  @Test
  void superclassNeverReadsAProxysEmptyFields() throws IOException {
    String base = "class Base { long id = 9; static long peek(Base b) { return b.id++; } }";
    String entry = "class Entry extends Base {}";
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) { Base.peek(new Entry()); } }",
            base,
            entry);
    assertThat(app.configure("Entry").tryPartition().refused())
        .contains("Base#peek", "the field Base#id of an entry object");

    App.javac(
        app.classes,
        List.of(),
        "public class Main { public static void main(String[] a) { System.out.println(Base.peek(new Base())); Base.peek(new Entry()); } }");
    Outcome run = app.partition("Entry").partitioned();
    assertThat(run.out()).isEqualTo("9\n");
    assertThat(run.err()).contains("EnclaveException", "whose fields are in the enclave");
  }

  @Test
  void enumWhoseConstantsAllHaveBodiesCanBeReturned() throws IOException {
    App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(Entry.pick().apply(1)); } }",
            "enum Op { NEXT { int apply(int n) { return n + 1; } }; abstract int apply(int n); }",
            "class Entry { static Op pick() { return Op.NEXT; } }")
        .partition("Entry")
        .same();
  }

  @Test
  void resultOfAStaticCallWithoutArgumentsIsNoView() throws IOException {
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(Entry.units().length); } }",
            "class Entry { static Object[] units() { return java.util.concurrent.TimeUnit.values(); } }");
    assertThat(app.partition("Entry").same()).isEqualTo("7\n");
    assertThat(app.report().warnings()).isEmpty();
  }

  @Test
  void entryClassOnAbstractListCanBeIterated() throws IOException {
    App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(new Entry().stream().toList() + \"\" + new Entry().subList(1, 2)); } }",
            "class Entry extends java.util.AbstractList<Integer> { public int size() { return 3; } public Integer get(int i) { return i * i; } }")
        .partition("Entry")
        .same();
  }

  @Test
  void sharingThroughPartsWrappersAndGettersIsAWarning() throws IOException {
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) { Box.get().size = 1; Entry e = new Entry(); e.keep(e.wrap()); } }",
            "class Box { static final Box ONE = new Box(null); static Box get() { return ONE; } int size; int[] data; Box(int[] d) { data = d; } }",
            "class Entry { int[] own; void keep(Box box) { own = box.data; } Box wrap() { own = new int[Box.get().size]; return new Box(own); } }");
    assertThat(app.partition("Entry").report().warnings())
        .map(Object::toString)
        .satisfiesExactly(
            line -> assertThat(line).contains("Entry#keep", "keeps its mutable argument"),
            line -> assertThat(line).contains("Entry#wrap", "returns mutable state"),
            line -> assertThat(line).contains("the host writes the static field Box#ONE"));
  }

  @Test
  void nativeLibraryIsPackedAndSigned() throws IOException {
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(Entry.twice(21)); } }",
            "class Entry { static { System.loadLibrary(\"twice\"); } static native int twice(int value); }");
    Files.writeString(
        folder.resolve("twice.c"),
        "int Java_Entry_twice(void *env, void *owner, int value) { return 2 * value; }");
    Outcome.of(
            new ProcessBuilder("cc", "-shared", "-fPIC", "-o", "libtwice.so", "twice.c")
                .directory(folder.toFile()))
        .succeeded();
    app.jvmOptions.add("-Djava.library.path=" + folder);

    assertThat(app.partition("Entry").partitioned().err())
        .contains("EnclaveException", "<NativeLibrary>");
    assertThat(app.partition("Entry", "<NativeLibrary>libtwice.so</NativeLibrary>").same())
        .isEqualTo("42\n");
    assertThat(app.report().warnings()).isEmpty();
    assertThat(Files.readString(app.output.resolve("digests.txt")))
        .contains("runtime/native/libtwice.so");

    String linkedToAnother =
        "cc -shared -o libgone.so twice.c && cc -shared -o libtwice.so twice.c -Wl,--no-as-needed -L. -lgone";
    Outcome.of(new ProcessBuilder("sh", "-c", linkedToAnother).directory(folder.toFile()))
        .succeeded();
    assertThat(
            app.partition("Entry", "<NativeLibrary>libtwice.so</NativeLibrary>")
                .partitioned()
                .err())
        .contains("needs the system library libgone.so");
    assertThat(app.report().systemLibraries()).contains("libgone.so");
  }

  @Test
  void classThatTheHostMakesByNameCrossesUntilItsFieldsChange() throws IOException {
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) throws Exception {"
                + " System.out.println(Entry.show(Class.forName(a[0]).getDeclaredConstructor().newInstance())); } }",
            "class Entry { static String show(Object value) { return value.toString(); } }",
            "class Stranger { int age = 3; public String toString() { return \"aged \" + age; } }");
    app.partition("Entry").same("Stranger");

    App.javac(app.classes, List.of(), "class Stranger { int renamed; }");
    assertThat(app.partitioned("Stranger").err()).contains("the fields of Stranger have changed");
  }
}
