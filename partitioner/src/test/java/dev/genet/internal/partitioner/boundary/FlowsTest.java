package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streams, iterators and futures need no rule, and behave as in the plain program. */
class FlowsTest {
  private static final String IMPORTS =
      "import java.io.*; import java.nio.charset.*; import java.util.*; import java.util.concurrent.*;"
          + " import java.util.function.*; import java.util.stream.*;\n";

  @TempDir Path scratch;

  @Test
  void bytesAndCharactersAreNeitherReadAheadNorHeldBack() throws IOException {
    program(
            """
            class Torn extends IOException { Torn() { super("torn"); } }
            record Upload(String name, InputStream body) {}
            class Box {
              final ByteArrayOutputStream store = new ByteArrayOutputStream();
              InputStream kept; int closed; int key = 1;
              String take(InputStream in) throws IOException { byte[] b = new byte[2]; return in.read() + " " + in.read(b) + b[1]; }
              String peek(InputStream in) throws IOException { in.mark(9); long n = in.skip(2); in.reset(); return n + " " + in.available() + in.markSupported(); }
              int fill(InputStream in) throws IOException { return in.read(new byte[30_000]); }
              String drain(Upload u) { try (InputStream in = u.body()) { return "" + in.readAllBytes().length; } catch (IOException e) { return e.toString(); } }
              boolean keep(InputStream in) { boolean same = kept == in; kept = in; return same; }
              InputStream kept() { return kept; }
              InputStream decode(InputStream in) { return new FilterInputStream(in) {
                public int read(byte[] b, int o, int l) throws IOException { int n = in.read(b, o, l); for (int i = 0; i < n; i++) b[o + i] ^= key; return n; }
                public void close() throws IOException { closed++; in.close(); } }; }
              OutputStream sink() { return store; }
              boolean isSink(OutputStream out) { return out == store; }
              void emit(OutputStream out, Runnable look) throws IOException { out.write('a'); look.run(); out.write("secret-b".getBytes("UTF-8"), 7, 1); out.write(new byte[20_000]); }
              String line(BufferedReader in) throws IOException { return in.readLine() + (char) in.read(); }
              void copy(Reader in, Writer out) throws IOException { in.transferTo(out); out.append('!'); }
              void print(PrintStream s, PrintWriter w) { s.print(1.5); s.println("\\u00e9"); s.printf(Locale.ROOT, "%d", 4); w.print(7); w.println(); w.print("held"); }
              Reader text() { return new StringReader("from inside"); }
              String state() { return closed + " " + store.size(); }
            }
            public class Main { public static void main(String[] a) throws Exception {
              Box box = new Box();
              InputStream in = new ByteArrayInputStream(new byte[] {1, 2, 3, 4, 5, 6, 7, 8});
              System.out.println(box.take(in) + " " + in.read() + " " + box.peek(in) + in.read() + " " + box.fill(new ByteArrayInputStream(new byte[25_000])));
              System.out.println(box.keep(in) + " " + box.keep(in) + " " + (box.kept() == in));
              System.out.println(box.drain(new Upload("x", new FilterInputStream(in) {
                public int read(byte[] b, int o, int l) throws IOException { System.out.println(box.state()); throw new Torn(); }
                public void close() { System.out.println("closed"); } })));
              try (InputStream decoded = box.decode(new ByteArrayInputStream(new byte[] {2, 4}))) { System.out.println(Arrays.toString(decoded.readAllBytes())); }
              System.out.println(box.drain(new Upload("y", new BufferedInputStream(box.decode(new ByteArrayInputStream(new byte[50_000]))))));
              OutputStream sink = box.sink();
              sink.write(new byte[20_001]);
              System.out.println(box.state() + (sink == box.sink()) + box.isSink(sink));
              ByteArrayOutputStream out = new ByteArrayOutputStream();
              box.emit(out, () -> System.out.println(out.size()));
              System.out.println(out.size() + " " + out.toByteArray()[1]);
              BufferedReader lines = new BufferedReader(new StringReader("one\\ntwo\\nthree"));
              System.out.println(box.line(lines) + lines.readLine());
              StringWriter text = new StringWriter();
              box.copy(box.text(), text);
              out.reset();
              box.print(new PrintStream(out, true, StandardCharsets.UTF_16BE), new PrintWriter(new BufferedWriter(text), true));
              System.out.println(text + Arrays.toString(out.toByteArray()));
            } }
            """,
            "Box", "<Callback>java.lang.Runnable</Callback>", "<Limits bytes='16KB'/>")
        .same();
  }

  @Test
  void elementsAreComputedInThePlainOrder() throws IOException {
    program(
            """
            record Row(int id) {}
            class Shelf implements Iterable<String> {
              final List<String> items = new ArrayList<>(List.of("a", "b", "c"));
              public Iterator<String> iterator() { return new Iterator<>() { int at;
                public boolean hasNext() { return at < items.size(); } public String next() { return items.get(at++); } public void remove() { items.remove(--at); } }; }
            }
            class Box {
              final Shelf shelf = new Shelf();
              Stream<String> name(Stream<Row> rows) { return rows.map(row -> { System.out.println("map " + row); return "n" + row.id(); }).onClose(() -> System.out.println("inner close")); }
              Stream<Row> same(Stream<Row> rows) { return rows; }
              long count(Stream<Row> rows) { return rows.count(); }
              LongStream widen(IntStream numbers, DoubleStream more) { return LongStream.concat(numbers.asLongStream(), more.mapToLong(d -> (long) d)); }
              Iterator<String> items() { return shelf.iterator(); }
              String first(Iterator<Row> rows) { try { Row row = rows.next(); rows.remove(); return "" + row; } catch (NoSuchElementException e) { return "none"; } }
              int nested(Function<Iterator<String>, Stream<Row>> f) { return f.apply(items()).mapToInt(Row::id).sum(); }
              public String toString() { return "" + shelf.items; }
            }
            public class Main { public static void main(String[] a) {
              Box box = new Box();
              Stream<Row> endless = Stream.iterate(1, i -> i + 1).map(Row::new).peek(row -> System.out.println("peek " + row + box)).onClose(() -> System.out.println("outer close"));
              try (Stream<String> names = box.name(endless)) { System.out.println("nothing yet"); names.limit(2).forEach(System.out::println); }
              Stream<Row> own = Stream.of(new Row(7));
              System.out.println((box.same(own) == own) + " " + own.toList() + box.count(Stream.of(new Row(1)).peek(System.out::println)));
              System.out.println(box.widen(IntStream.range(0, 3), DoubleStream.of(9.5)).sum());
              try { box.name(Stream.of(0).map(i -> new Row(1 / i))).toList(); } catch (ArithmeticException e) { System.out.println(e.getClass()); }
              Iterator<String> items = box.items();
              items.next(); items.remove();
              items.forEachRemaining(System.out::println);
              List<Row> rows = new ArrayList<>(List.of(new Row(1)));
              System.out.println(box + box.first(rows.iterator()) + rows + box.first(rows.iterator()));
              System.out.println(box.nested(inside -> Stream.of(new Row(inside.next().length()))));
            } }
            """,
            "Box",
            "<Callback>java.util.function.Function</Callback>")
        .same();
  }

  @Test
  void futuresCompleteFailAndCancelBothWays() throws IOException {
    Loopback program =
        program(
            """
            class Declined extends Exception { Declined() { super("no"); } }
            class Box {
              final List<CompletableFuture<String>> open = new ArrayList<>();
              CompletableFuture<Integer> waited; int seen;
              CompletableFuture<String> order() { CompletableFuture<String> f = new CompletableFuture<>(); open.add(f); return f; }
              void ship(int i) { open.get(i).complete("parcel " + i); System.out.println("shipped"); }
              void lose(int i) { open.get(i).completeExceptionally(new IOException("lost")); }
              String state(CompletableFuture<String> f) { return open.indexOf(f) + " " + f.isCancelled(); }
              CompletionStage<Integer> twice(CompletableFuture<Integer> f) { waited = f; return f.thenApply(n -> seen = 2 * n); }
              int seen() { return seen; }
              boolean giveUp() { return waited.cancel(true); }
              CompletableFuture<String> later() { return CompletableFuture.supplyAsync(() -> "async"); }
              Future<String> task() { FutureTask<String> t = new FutureTask<>(() -> "task"); t.run(); return t; }
              String await(Future<String> f) throws Exception { try { return f.get(1, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { return "late" + f.cancel(false); } }
              void during(Runnable r) { r.run(); System.out.println(seen); }
            }
            public class Main { public static void main(String[] a) throws Exception {
              Box box = new Box();
              List<CompletableFuture<String>> all = new ArrayList<>();
              for (int i = 0; i < 300; i++) all.add(box.order());
              all.get(0).thenAccept(s -> System.out.println(s + box.seen()));
              box.ship(0);
              box.lose(1);
              try { all.get(1).get(); } catch (ExecutionException e) { System.out.println(e.getCause()); }
              System.out.println(all.get(2).cancel(true) + box.state(all.get(2)) + all.get(2).isCancelled() + all.get(3).isDone());
              CompletableFuture<Integer> number = new CompletableFuture<>();
              box.twice(number).thenAccept(System.out::println);
              box.during(() -> number.complete(21));
              CompletableFuture<Integer> failing = new CompletableFuture<>();
              box.twice(failing).whenComplete((n, e) -> System.out.println(e.getClass() + " " + e.getCause()));
              failing.completeExceptionally(new Declined());
              CompletableFuture<Integer> never = new CompletableFuture<>();
              box.twice(never);
              System.out.println(box.giveUp() + " " + never.isCancelled());
              CompletableFuture<String> later = box.later();
              System.out.println(later.join() + box.task().get());
              FutureTask<String> idle = new FutureTask<>(() -> "");
              System.out.println(box.await(idle) + idle.isCancelled());
            } }
            """,
            "Box",
            "<Callback>java.lang.Runnable</Callback>");
    program.same();
    assertThat(program.plan().boundary().entryMethods())
        .extracting(method -> method.method().name())
        .contains("cancel")
        .doesNotContain("complete", "completeExceptionally", "obtrudeValue");
  }

  @Test
  void eitherSideMayCompleteTheOthersFuture() throws IOException {
    program(
            """
            record Answer(String text) {}
            class Box {
              final CompletableFuture<Answer> asked = new CompletableFuture<>();
              CompletableFuture<Answer> ask() { asked.thenAccept(answer -> System.out.println("inside " + answer)); return asked; }
              boolean reply(CompletableFuture<String> to) { String own = "done"; return to.complete(own) && to.join() == own && !to.complete("again"); }
            }
            public class Main { public static void main(String[] a) {
              Box box = new Box();
              CompletableFuture<Answer> question = box.ask();
              System.out.println(question.complete(new Answer("yes")) + " " + question.join());
              CompletableFuture<String> reply = new CompletableFuture<>();
              reply.thenAccept(System.out::println);
              System.out.println(box.reply(reply));
            } }
            """,
            "Box")
        .same();
  }

  private Loopback program(String source, String... rules) throws IOException {
    return new Loopback(scratch, Project.of(IMPORTS + source), rules);
  }
}
