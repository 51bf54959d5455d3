package dev.genet.kit.sharing;

import java.util.List;

/** The JDK's flowing types, which need no rule, stay lazy, and carry closing and failure. */
final class FlowForms {
  private static final String ITEM =
      "class $Item { private int price; void raise() { price++; } int price() { return price; } }";

  static final List<Form> ALL =
      List.of(
          right(
              "a stream of bytes that both sides read in turn",
              "int head(InputStream in) throws IOException { return in.read() + in.readNBytes(2)[1]; }",
              "InputStream in = new BufferedInputStream(new ByteArrayInputStream(new byte[] {1, 2, 3, 4, 5, 6, 7, 8})); $ e = new $(); return e.head(in) + \" \" + in.read() + e.head(in) + in.available();"),
          right(
              "a writer that is kept, and then closed",
              "Writer out; $(Writer w) { out = w; } void say(String s) throws IOException { out.write(s); } void end() throws IOException { out.close(); }",
              "ByteArrayOutputStream all = new ByteArrayOutputStream(); Writer w = new OutputStreamWriter(all, \"UTF-8\"); $ e = new $(w); e.say(\"a\"); w.write(\"b\"); e.say(\"c\"); e.end(); return all.toString(\"UTF-8\");"),
          right(
              "a reader that the enclave returns",
              "Reader open() { return new StringReader(\"a\\nb\"); }",
              "try (BufferedReader in = new BufferedReader(new $().open())) { return in.readLine() + in.readLine() + in.readLine(); }"),
          right(
              "an iterator of which the enclave takes a part",
              "int two(Iterator<Integer> i) { return i.next() + i.next(); }",
              "Iterator<Integer> i = List.of(1, 2, 3, 4).iterator(); return new $().two(i) + \" \" + i.next();"),
          right(
              "an endless stream of the host",
              "int sum(Stream<Integer> s) { try (s) { return s.limit(3).mapToInt(i -> i).sum(); } }",
              "int[] made = {0, 0}; return new $().sum(Stream.generate(() -> ++made[0]).onClose(() -> made[1]++)) + Arrays.toString(made);"),
          right(
              "an endless stream of the enclave",
              "int made; Stream<String> all() { return Stream.generate(() -> \"s\" + ++made); } int made() { return made; }",
              "$ e = new $(); return e.all().limit(2).toList() + \" \" + e.made();"),
          right(
              "a stream that fails",
              "String first(Stream<Integer> s) { try { return \"\" + s.toList(); } catch (ArithmeticException x) { return x.getMessage(); } }",
              "return new $().first(Stream.of(1, 0).map(i -> 1 / i));"),
          right(
              "a future that the host completes later",
              "CompletableFuture<Integer> twice(CompletionStage<Integer> f) { return f.thenApply(i -> i * 2).toCompletableFuture(); }",
              "CompletableFuture<Integer> f = new CompletableFuture<>(); CompletableFuture<Integer> g = new $().twice(f); boolean early = g.isDone(); f.complete(4); return early + \" \" + g.get();"),
          right(
              "a future that the enclave fails",
              "CompletableFuture<String> f = new CompletableFuture<>(); CompletableFuture<String> start() { return f; } void fail() { f.completeExceptionally(new IllegalStateException(\"no\")); }",
              "$ e = new $(); CompletableFuture<String> f = e.start(); e.fail(); return f.handle((s, x) -> x.getMessage()).get();"),
          right(
              "a future that the host cancels",
              "CompletableFuture<String> f = new CompletableFuture<>(); CompletableFuture<String> start() { return f; } boolean cancelled() { return f.handle((s, x) -> x instanceof CancellationException).join(); }",
              "$ e = new $(); e.start().cancel(true); return e.cancelled();"),
          right(
                  "a service with a repository, a lambda, streams and a future",
                  """
                  private final $Rows rows; $($Rows r) { rows = r; }
                    CompletableFuture<Integer> export($Test wanted, OutputStream out) throws IOException {
                      List<String> found; try (Stream<String> all = rows.all()) { found = all.filter(wanted::test).toList(); }
                      for (String row : found) out.write(row.charAt(0)); return rows.count().thenApply(n -> n - found.size()); }""",
                  """
                  $Rows r = new $Rows() { public Stream<String> all() { return Stream.of("a", "bb", "c"); }
                      public CompletableFuture<Integer> count() { return CompletableFuture.completedFuture(3); } };
                    ByteArrayOutputStream out = new ByteArrayOutputStream(); return new $(r).export(s -> s.length() == 1, out).get() + out.toString("UTF-8");""")
              .beside(
                  "interface $Rows { Stream<String> all(); CompletableFuture<Integer> count(); } interface $Test { boolean test(String s); }")
              .calling("$Rows", "$Test"),
          Form.of(
                  "elements of the host's list that the enclave changes in a loop",
                  "List<$Item> kept; $(List<$Item> l) { kept = l; } void raise() { for ($Item i : kept) i.raise(); }",
                  "List<$Item> l = new ArrayList<>(); $ e = new $(l); l.add(new $Item()); e.raise(); return l.get(0).price();")
              .beside(ITEM),
          Form.of(
                  "elements of the host's stream that the enclave changes",
                  "void raise(Stream<$Item> all) { all.forEach($Item::raise); }",
                  "List<$Item> l = List.of(new $Item()); new $().raise(l.stream()); return l.get(0).price();")
              .beside(ITEM),
          Form.of(
                  "elements of the host's iterator that the enclave changes",
                  "void raise(Iterator<$Item> all) { all.next().raise(); }",
                  "List<$Item> l = List.of(new $Item()); new $().raise(l.iterator()); return l.get(0).price();")
              .beside(ITEM),
          Form.of(
                  "elements of the enclave's stream that the host changes",
                  "List<$Item> l = List.of(new $Item()); Stream<$Item> all() { return l.stream(); } int price() { return l.get(0).price(); }",
                  "$ e = new $(); e.all().forEach($Item::raise); return e.price();")
              .beside(ITEM),
          Form.of(
              "a list of the host that the enclave keeps and iterates",
              "List<Integer> kept; $(List<Integer> l) { kept = l; } int sum() { int sum = 0; for (int i : kept) sum += i; return sum + kept.stream().mapToInt(i -> i).sum(); }",
              "List<Integer> l = new LinkedList<>(); $ e = new $(l); l.add(1); l.add(2); return e.sum();"));

  private FlowForms() {}

  private static Form right(String title, String members, String use) {
    return Form.of(title, members, use).asItIs();
  }
}
