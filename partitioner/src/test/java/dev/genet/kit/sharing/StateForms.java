package dev.genet.kit.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Ways to share a {@link State}, which may lie below some {@link Holder}s. {@code TYPE} is that of
 * the whole, and the class {@code $Do} makes, changes and counts it on either side.
 */
final class StateForms {
  private static final String CHANGES = "void change(TYPE x, int key) { $Do.change(x, key); }";
  private static final String USES_KEPT =
      " void change(int key) { $Do.change(kept, key); } int count() { return $Do.count(kept); }";
  private static final String STARTS = "TYPE x = $Do.make(); $ e = new $(); ";
  private static final String IN_THREADS =
      "Threads.run(3, id -> { for (int i = 0; i < 10; i++) e.change(x, id * 10 + i); }); return $Do.count(x);";

  private static final Form IN_ENTRY_OBJECT =
      Form.of(
              "used through methods of the entry class",
              "private final TYPE kept = $Do.make();" + USES_KEPT,
              "$ e = new $(); e.change(1); e.change(2); return e.count();")
          .asItIs();

  /** What the form needs of its state, and what a user does if no rule mends it. */
  private enum Kind {
    RIGHT,
    RIGHT_IF_THREAD_SAFE,
    OF_THE_HOST,
    OF_THE_HOST_AND_THREAD_SAFE,
    OF_THE_ENCLAVE,
    STATIC,
    STATIC_AND_THREAD_SAFE
  }

  private record Pattern(Kind kind, Form form) {}

  private static final List<Pattern> PATTERNS =
      List.of(
          pattern(
              Kind.RIGHT,
              "passed with each call",
              CHANGES,
              STARTS + "e.change(x, 1); $Do.change(x, 2); e.change(x, 3); return $Do.count(x);"),
          pattern(
              Kind.RIGHT,
              "kept, and not changed again",
              "TYPE kept; $(TYPE x) { kept = x; } int count() { return $Do.count(kept); }",
              "TYPE x = $Do.make(); $Do.change(x, 1); $ e = new $(x); return e.count() + $Do.count(x);"),
          pattern(
              Kind.RIGHT,
              "handed over",
              "TYPE kept; $(TYPE x) { kept = x; }" + USES_KEPT,
              "$ e = new $($Do.make()); e.change(1); e.change(2); return e.count();"),
          pattern(
              Kind.RIGHT,
              "made anew for each result",
              "TYPE make() { TYPE x = $Do.make(); $Do.change(x, 1); return x; }",
              "$ e = new $(); TYPE x = e.make(); $Do.change(x, 2); return $Do.count(e.make()) * 10 + $Do.count(x);"),
          pattern(
              Kind.RIGHT,
              "changed by a thread of the enclave within the call",
              "void change(TYPE x) throws Exception { Thread t = new Thread(() -> $Do.change(x, 1)); t.start(); t.join(); }",
              STARTS + "e.change(x); $Do.change(x, 2); return $Do.count(x);"),
          pattern(
              Kind.RIGHT,
              "changed by several threads under the entry object's lock",
              "synchronized " + CHANGES,
              STARTS + IN_THREADS),
          pattern(
              Kind.RIGHT_IF_THREAD_SAFE,
              "changed by several threads",
              CHANGES,
              STARTS + IN_THREADS),
          new Pattern(
              Kind.RIGHT,
              Form.of(
                      "filled by a callback",
                      "int fill($Filler f) { TYPE x = $Do.make(); f.fill(x); $Do.change(x, 2); f.fill(x); return $Do.count(x); }",
                      "int[] key = {5}; return new $().fill(x -> $Do.change(x, key[0]++));")
                  .beside("interface $Filler { void fill(TYPE x); }")
                  .calling("$Filler")),
          repository(
              Kind.RIGHT,
              "made anew by a repository, and saved there",
              "int work($Store r) { TYPE x = r.find(); $Do.change(x, 1); r.save(x); return $Do.count(r.find()); }",
              "int saved; public TYPE find() { return $Do.make(); } public void save(TYPE x) { saved += $Do.count(x); }",
              "return new $().work(r) + \" \" + r.saved;"),
          inHostsMap(Kind.RIGHT, "taken from a map of the host, and put back", "m.put(\"a\", x);"),
          inHostsMap(Kind.OF_THE_HOST, "taken from a map of the host, and changed", ""),
          repository(
              Kind.OF_THE_HOST,
              "returned by a repository that keeps it",
              "void work($Store r) { $Do.change(r.find(), 1); }",
              "TYPE held = $Do.make(); public TYPE find() { return held; } public void save(TYPE x) {}",
              "new $().work(r); return $Do.count(r.held);"),
          repository(
              Kind.OF_THE_ENCLAVE,
              "changed after a repository has kept it",
              "void work($Store r) { TYPE x = $Do.make(); r.save(x); $Do.change(x, 1); }",
              "TYPE held; public TYPE find() { return null; } public void save(TYPE x) { held = x; }",
              "new $().work(r); return $Do.count(r.held);"),
          pattern(
              Kind.OF_THE_HOST,
              "kept by a constructor, and changed by the host",
              "TYPE kept; $(TYPE x) { kept = x; }" + USES_KEPT,
              "TYPE x = $Do.make(); $ e = new $(x); $Do.change(x, 1); return e.count();"),
          pattern(
              Kind.OF_THE_HOST,
              "kept, and changed by the enclave",
              "TYPE kept; void keep(TYPE x) { kept = x; }" + USES_KEPT,
              STARTS + "e.keep(x); e.change(1); return $Do.count(x);"),
          pattern(
              Kind.OF_THE_HOST,
              "kept in a list of lambdas",
              "List<Runnable> later = new ArrayList<>(); void keep(TYPE x) { later.add(() -> $Do.change(x, 1)); } void run() { later.forEach(Runnable::run); }",
              STARTS + "e.keep(x); e.run(); return $Do.count(x);"),
          pattern(
              Kind.OF_THE_HOST,
              "changed by a thread of the enclave after the call",
              """
              Thread t; Semaphore go = new Semaphore(0);
                void start(TYPE x) { t = new Thread(() -> { go.acquireUninterruptibly(); $Do.change(x, 1); }); t.start(); }
                void finish() throws Exception { go.release(); t.join(); }""",
              STARTS + "e.start(x); e.finish(); return $Do.count(x);"),
          pattern(
              Kind.OF_THE_HOST_AND_THREAD_SAFE,
              "changed by the host during calls",
              "void change(TYPE x, int key) throws Exception { $Do.change(x, key); Thread.sleep(10); }",
              STARTS
                  + "int more = Threads.during(() -> { for (int i = 0; i < 3; i++) e.change(x, i); }, key -> $Do.change(x, 3 + key)); return $Do.count(x) - more;"),
          pattern(
              Kind.OF_THE_HOST_AND_THREAD_SAFE,
              "polled",
              "boolean await(TYPE x) throws Exception { int first = $Do.count(x); while ($Do.count(x) == first) Thread.sleep(2); return true; }",
              STARTS + "Threads.during(() -> e.await(x), key -> $Do.change(x, key)); return true;"),
          pattern(
              Kind.OF_THE_ENCLAVE,
              "returned, and changed by the enclave",
              "TYPE kept = $Do.make(); TYPE state() { return kept; }" + USES_KEPT,
              "$ e = new $(); TYPE x = e.state(); e.change(1); return $Do.count(x);"),
          pattern(
              Kind.OF_THE_ENCLAVE,
              "returned, and changed by the host",
              "TYPE kept = $Do.make(); TYPE state() { return kept; }" + USES_KEPT,
              "$ e = new $(); $Do.change(e.state(), 1); return e.count();"),
          inStatic(
              Kind.STATIC,
              "in a final static field that both sides change",
              "final",
              "e.change(1); $Do.change($Global.kept, 2); e.change(3); return e.count() * 10 + $Do.count($Global.kept);"),
          inStatic(
              Kind.STATIC,
              "in a static field that the host assigns",
              "",
              "e.change(1); $Global.kept = $Do.make(); e.change(2); return e.count();"),
          inStatic(
              Kind.RIGHT,
              "in a static field that only the enclave uses",
              "",
              "e.change(1); return e.count();"),
          inStatic(
              Kind.STATIC_AND_THREAD_SAFE,
              "in a static field that several threads change",
              "final",
              "Threads.run(3, id -> { for (int i = 0; i < 10; i++) e.change(id * 10 + i); }); return $Do.count($Global.kept);"));

  private StateForms() {}

  private static Pattern pattern(Kind kind, String title, String members, String use) {
    return new Pattern(kind, Form.of(title, members, use));
  }

  private static Pattern repository(
      Kind kind, String title, String members, String implementation, String use) {
    return new Pattern(
        kind,
        Form.of(title, members, "$Memory r = new $Memory(); " + use)
            .beside("interface $Store { TYPE find(); void save(TYPE x); }")
            .beside("class $Memory implements $Store { " + implementation + " }")
            .calling("$Store"));
  }

  private static Pattern inHostsMap(Kind kind, String title, String afterwards) {
    return new Pattern(
        kind,
        Form.of(
                title,
                "void change(Map<String, TYPE> m, int key) { TYPE x = m.get(\"a\"); $Do.change(x, key); "
                    + afterwards
                    + " }",
                "Map<String, TYPE> m = new HashMap<>(); m.put(\"a\", $Do.make()); $ e = new $(); e.change(m, 1); e.change(m, 2); return $Do.count(m.get(\"a\"));")
            .under("<Callback member=\"$#change\" path=\"arg0\">java.util.Map</Callback>"));
  }

  private static Pattern inStatic(Kind kind, String title, String modifier, String use) {
    return new Pattern(
        kind,
        Form.of(title, USES_KEPT.replace("kept", "$Global.kept"), "$ e = new $(); " + use)
            .beside("class $Global { static " + modifier + " TYPE kept = $Do.make(); }"));
  }

  /** Each way to share, with a state and a path of its own. */
  static List<Form> of(Random random, List<State> states) {
    return PATTERNS.stream().map(pattern -> formOf(pattern, random, states)).toList();
  }

  private static Form formOf(Pattern pattern, Random random, List<State> states) {
    boolean threadSafe = pattern.kind().name().endsWith("THREAD_SAFE");
    List<State> fit = states.stream().filter(one -> one.threadSafe() || !threadSafe).toList();
    State state = fit.get(random.nextInt(fit.size()));
    List<Holder> path = new ArrayList<>();
    while (path.size() < 2 && random.nextBoolean()) {
      path.add(Holder.values()[random.nextInt(Holder.values().length)]);
    }
    Form form = fill(pattern.form(), state, path);
    return switch (pattern.kind()) {
      case RIGHT, RIGHT_IF_THREAD_SAFE -> form.asItIs();
      case STATIC, STATIC_AND_THREAD_SAFE -> form;
      case OF_THE_ENCLAVE -> form.orElse(fill(IN_ENTRY_OBJECT, state, path));
      case OF_THE_HOST, OF_THE_HOST_AND_THREAD_SAFE ->
          state.stubbable()
              ? form
              : form.orElse(fill(pattern.form(), state.behindAnInterface(), path));
    };
  }

  /** The path starts at the state, and goes outwards. */
  private static Form fill(Form form, State state, List<Holder> path) {
    String type = state.type();
    String made = state.made();
    String reached = "x";
    StringBuilder classes = new StringBuilder(state.classes());
    for (int depth = 0; depth < path.size(); depth++) {
      Holder holder = path.get(depth);
      classes.append(' ').append(holder.classes(type, depth));
      made = holder.wrap(made, type, depth);
      type = holder.type(type, depth);
      reached = path.get(path.size() - 1 - depth).unwrap(reached);
    }
    String found = state.type() + " s = " + reached + ";";
    return form.beside(classes.toString())
        .beside(
            """

            class $Do { static TYPE make() { return %s; }
              static void change(TYPE x, int key) { %s %s } static int count(TYPE x) { %s return %s; } }"""
                .formatted(made, found, state.change(), found, state.count()))
        .with(Map.of("TYPE", type));
  }
}
