package dev.genet.kit.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** What a lambda of the host does, combined with how it reaches the enclave and who calls it. */
final class CallbackForms {
  private record Part(String title, String code) {}

  /** Bodies of a lambda of {@code n} and {@code log}, beside the entry object {@code e}. */
  private static final List<Part> BODIES =
      List.of(
          new Part("returns", "return List.of(n, \"a\" + n);"),
          new Part("counts its calls", "return calls.incrementAndGet();"),
          new Part("throws", "if (n > 1) throw new IllegalStateException(\"no \" + n); return n;"),
          new Part("throws its own exception", "throw new $Failure(n);"),
          new Part("changes its argument", "log.add(\"b\" + n); return log.size();"),
          new Part("returns its argument", "return log;"),
          new Part("returns the entry object", "return e;"),
          new Part("calls back in", "return e.next();"),
          new Part(
              "calls back in with another", "return e.ask((m, inner) -> m + n + e.next(), 5);"));

  /** A parameter's type, an argument that holds {@code f}, and the way from {@code p} to that. */
  private record Way(String title, String type, String argument, String reached, String path) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("as an argument", "$Step", "f", "p", "arg0"),
          new Way("in a record", "$Job", "new $Job(\"j\", f)", "p.step()", "arg0.step"),
          new Way("in a list", "List<$Step>", "List.of(f)", "p.get(0)", "arg0[*]"),
          new Way("in an array", "$Step[]", "new $Step[] {f}", "p[0]", "arg0[*]"),
          new Way(
              "in a map of records",
              "Map<String, $Job>",
              "Map.of(\"a\", new $Job(\"j\", f))",
              "p.get(\"a\").step()",
              "arg0[value].step"));

  /** Bodies of the entry method that follows the one which kept the lambda. */
  private static final List<Part> CALLERS =
      List.of(
          new Part("a later call", "return ask(kept, 1) + ask(kept, 2);"),
          new Part("a call that holds a lock", "synchronized (this) { return ask(kept, 2); }"),
          new Part(
              "a thread of the enclave",
              "String[] got = {null}; Thread t = new Thread(() -> got[0] = ask(kept, 2)); t.start(); t.join(); return got[0];"),
          new Part(
              "a pool of the enclave",
              "ExecutorService pool = Executors.newFixedThreadPool(2); try { return pool.submit(() -> ask(kept, 1)).get() + pool.submit(() -> ask(kept, 2)).get(); } finally { pool.shutdown(); }"));

  private CallbackForms() {}

  /** Each body once. */
  static List<Form> of(Random random) {
    List<Form> forms = new ArrayList<>();
    for (Part body : BODIES) {
      Way way = WAYS.get(random.nextInt(WAYS.size()));
      Part caller = CALLERS.get(random.nextInt(CALLERS.size()));
      Form form = formOf(body, way, caller);
      forms.add(
          switch (random.nextInt(3)) {
            case 0 -> form;
            case 1 -> form.calling("$Step").asItIs();
            default ->
                form.under(
                    "<Callback member=\"$#take\" path=\"" + way.path() + "\">$Step</Callback>");
          });
    }
    return forms;
  }

  private static Form formOf(Part body, Way way, Part caller) {
    return Form.of(
            "a lambda %s that %s, for %s".formatted(way.title(), body.title(), caller.title()),
            """
            private $Step kept; private int n; synchronized int next() { return ++n; }
              public String toString() { return "entry"; }
              String take(%s p) { kept = %s; return ask(kept, 0); }
              String later() throws Exception { %s }
              String ask($Step step, int n) { List<String> log = new ArrayList<>(List.of("a"));
                try { Object got = step.run(n, log); return got + " " + (got == log) + (got == this) + log; }
                catch ($Failure f) { return "failure " + f.code; } catch (IllegalStateException x) { return x.getMessage(); } }"""
                .formatted(way.type(), way.reached(), caller.code()),
            """
            $ e = new $(); AtomicInteger calls = new AtomicInteger();
              $Step f = (n, log) -> { %s }; return e.take(%s) + e.later() + calls;"""
                .formatted(body.code(), way.argument()))
        .beside(
            """
            interface $Step { Object run(int n, List<String> log) throws $Failure; } record $Job(String name, $Step step) {}
            class $Failure extends Exception { final int code; $Failure(int c) { code = c; } }""");
  }
}
