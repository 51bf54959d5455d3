package dev.genet.kit.sharing;

import java.util.List;

/** Services as people write them: over a repository, with listeners and caches. */
final class ServiceForms {
  private static final String REPOSITORY =
      """
      class $Order { private final int id; private int paid; private final List<String> notes = new ArrayList<>();
        $Order(int i) { id = i; } int id() { return id; } int paid() { return paid; } void pay(int n) { paid += n; } List<String> notes() { return notes; } }
      interface $Orders { Optional<$Order> find(int id); $Order save($Order o); List<$Order> all(); Stream<$Order> stream(); void delete($Order o); void note(int id); }
      class $Memory implements $Orders { final Map<Integer, $Order> rows = new TreeMap<>();
        public Optional<$Order> find(int id) { return Optional.ofNullable(rows.get(id)); }
        public $Order save($Order o) { rows.put(o.id(), o); return o; }
        public void delete($Order o) { rows.values().remove(o); } public void note(int id) { rows.get(id).notes().add("n"); }
        public List<$Order> all() { return new ArrayList<>(rows.values()); } public Stream<$Order> stream() { return all().stream(); } }""";

  static final List<Form> ALL =
      List.of(
          overOrders(
                  "a service that loads, changes and saves",
                  "void pay(int id) { $Order o = orders.find(id).orElseThrow(); o.pay(5); orders.save(o); }",
                  "r.save(new $Order(1)); e.pay(1); e.pay(1); return r.find(1).get().paid();")
              .asItIs(),
          overOrders(
              "a service that changes what it loaded, and does not save",
              "void pay(int id) { orders.find(id).orElseThrow().pay(5); }",
              "r.save(new $Order(1)); e.pay(1); return r.find(1).get().paid();"),
          overOrders(
                  "a row that the host holds while the service saves it",
                  "void pay(int id) { $Order o = orders.find(id).orElseThrow(); o.pay(5); orders.save(o); }",
                  "$Order held = new $Order(1); r.save(held); e.pay(1); return held.paid();")
              .asItIs(),
          overOrders(
              "a row that the service changes after saving it",
              "void open(int id) { $Order o = new $Order(id); orders.save(o); o.pay(5); }",
              "e.open(1); return r.find(1).get().paid();"),
          overOrders(
                  "a row that the service loads twice",
                  "int pay(int id) { $Order a = orders.find(id).get(), b = orders.find(id).get(); a.pay(5); b.pay(2); orders.save(a); orders.save(b); return a.paid(); }",
                  "r.save(new $Order(1)); return e.pay(1) + \" \" + r.find(1).get().paid();")
              .asItIs(),
          overOrders(
                  "a transfer, also from a row to itself",
                  "int move(int from, int to) { $Order a = orders.find(from).get(), b = orders.find(to).get(); a.pay(-5); b.pay(5); int left = b.paid(); orders.save(a); orders.save(b); return left; }",
                  "r.save(new $Order(1)); r.save(new $Order(2)); return e.move(1, 2) + \" \" + e.move(2, 2) + \" \" + r.find(2).get().paid();")
              .asItIs(),
          overOrders(
              "such a transfer on a thread of the enclave",
              "void move(int from, int to) throws Exception { Thread t = new Thread(() -> { $Order a = orders.find(from).get(), b = orders.find(to).get(); a.pay(-5); b.pay(5); orders.save(a); orders.save(b); }); t.start(); t.join(); }",
              "r.save(new $Order(1)); e.move(1, 1); return r.find(1).get().paid();"),
          overOrders(
              "a row that the host holds while a thread of the enclave saves it",
              "void pay(int id) throws Exception { Thread t = new Thread(() -> { $Order o = orders.find(id).get(); o.pay(5); orders.save(o); }); t.start(); t.join(); }",
              "r.save(new $Order(1)); $Order held = r.find(1).get(); e.pay(1); return held.paid();"),
          overOrders(
                  "a row that a thread of the enclave loads, changes and saves",
                  "void pay(int id) throws Exception { Thread t = new Thread(() -> { $Order o = orders.find(id).get(); o.pay(5); orders.save(o); }); t.start(); t.join(); }",
                  "r.save(new $Order(1)); e.pay(1); e.pay(1); return r.find(1).get().paid();")
              .asItIs(),
          overOrders(
                  "rows that the service deletes",
                  "void purge() { for ($Order o : orders.all()) if (o.id() > 1) orders.delete(o); }",
                  "r.save(new $Order(1)); r.save(new $Order(2)); e.purge(); return r.all().size();")
              .asItIs(),
          overOrders(
                  "a row that the service returns, and the host then changes",
                  "$Order get(int id) { return orders.find(id).get(); }",
                  "r.save(new $Order(1)); e.get(1).notes().add(\"a\"); return r.find(1).get().notes();")
              .asItIs(),
          overOrders(
                  "a row that the repository changes between two loads",
                  "String twice(int id) { $Order o = orders.find(id).get(); o.pay(1); orders.save(o); orders.note(id); o = orders.find(id).get(); o.pay(2); return orders.save(o).notes() + \" \" + o.paid(); }",
                  "$Order held = r.save(new $Order(1)); return e.twice(1) + held.notes() + held.paid();")
              .asItIs(),
          overOrders(
                  "rows that the service changes and saves as they stream by",
                  "void note() { orders.stream().forEach(o -> { o.notes().add(\"seen\"); orders.save(o); }); }",
                  "$Order held = r.save(new $Order(1)); e.note(); return held.notes();")
              .asItIs(),
          overOrders(
              "a row that the service saves and returns, and the host then changes",
              "$Order open(int id) { return orders.save(new $Order(id)); }",
              "e.open(1).pay(5); return r.find(1).get().paid();"),
          overOrders(
                  "the caller's row, which the service changes and saves",
                  "void pay($Order o) { o.pay(5); orders.save(o); }",
                  "$Order o = new $Order(1); e.pay(o); o.pay(1); return r.find(1).get().paid() + \" \" + (r.find(1).get() == o);")
              .asItIs(),
          overOrders(
              "rows that the service caches",
              "Map<Integer, $Order> cache = new HashMap<>(); int paid(int id) { return cache.computeIfAbsent(id, i -> orders.find(i).get()).paid(); }",
              "$Order o = r.save(new $Order(1)); int before = e.paid(1); o.pay(5); return before + \" \" + e.paid(1);"),
          overOrders(
              "all rows, of which the service changes a part",
              "void note() { for ($Order o : orders.all()) o.notes().add(\"seen\"); }",
              "r.save(new $Order(1)); e.note(); return r.find(1).get().notes();"),
          overOrders(
                  "a report over all rows",
                  "Map<Boolean, Integer> report() { return new TreeMap<>(orders.all().stream().collect(Collectors.partitioningBy(o -> o.id() > 1, Collectors.summingInt($Order::paid)))); }",
                  "r.save(new $Order(1)).pay(2); r.save(new $Order(2)).pay(3); Object first = e.report(); r.find(2).get().pay(1); return first + \" \" + e.report();")
              .asItIs(),
          overOrders(
                  "a row that is compared with itself",
                  "boolean same(int a, int b) { return orders.find(a).get() == orders.find(b).get(); }",
                  "r.save(new $Order(1)); r.save(new $Order(2)); return e.same(1, 1) + \" \" + e.same(1, 2);")
              .asItIs(),
          overOrders(
                  "a row that is changed and saved if it is there",
                  "void pay(int id) { orders.find(id).ifPresent(o -> { o.pay(5); orders.save(o); }); }",
                  "$Order held = r.save(new $Order(1)); e.pay(1); e.pay(2); return held.paid();")
              .asItIs(),
          overOrders(
              "a row that one call loads and a later one saves",
              "$Order open; void load(int id) { open = orders.find(id).get(); } void pay() { open.pay(5); orders.save(open); }",
              "$Order held = r.save(new $Order(1)); e.load(1); e.pay(); return held.paid();"),
          overOrders(
                  "a row that is changed, and then summed up with the others before it is saved",
                  "int pay(int id) { $Order o = orders.find(id).get(); o.pay(5); int sum = 0; for ($Order each : orders.all()) sum += each.paid(); orders.save(o); return sum; }",
                  "r.save(new $Order(1)); r.save(new $Order(2)).pay(1); return e.pay(1);")
              .asItIs(),
          overOrders(
              "a row that is saved only if a check passes",
              "void pay(int id) { $Order o = orders.find(id).get(); o.pay(5); if (o.paid() > 3) throw new IllegalStateException(); orders.save(o); }",
              "r.save(new $Order(1)); try { e.pay(1); } catch (IllegalStateException x) { return r.find(1).get().paid(); } return -1;"),
          overOrders(
                  "a repository behind a dynamic proxy",
                  "void pay(int id) { $Order o = orders.find(id).get(); o.pay(5); orders.save(o); }",
                  "$Order held = r.save(new $Order(1)); new $(($Orders) java.lang.reflect.Proxy.newProxyInstance($Orders.class.getClassLoader(), new Class<?>[] {$Orders.class}, (p, m, x) -> m.invoke(r, x))).pay(1); return held.paid();")
              .asItIs(),
          Form.of(
                  "a row with a cycle, a table of enums and a record",
                  "void add($Store s, $Kind k) { $Cart c = s.load(); c.lines.add(new $Line(c)); c.counts.merge(k, 1, Integer::sum); c.tags.words().add(k.name()); s.save(c); s.load().lines.get(0).n++; s.save(c); }",
                  "$Cart c = new $Cart(); $Cart[] saved = {c}; $Store s = new $Store() { public $Cart load() { return saved[0]; } public void save($Cart x) { saved[0] = x; } }; $ e = new $(); e.add(s, $Kind.A); $Line first = c.lines.get(0); e.add(s, $Kind.B); e.add(s, $Kind.A); return (saved[0] == c) + \" \" + (c.lines.get(2).cart == c) + first.n + c.counts.get($Kind.A) + c.tags;")
              .beside(
                  "enum $Kind { A, B } record $Tags(List<String> words) {} class $Line { final $Cart cart; int n; $Line($Cart c) { cart = c; } } interface $Store { $Cart load(); void save($Cart c); } class $Cart { final List<$Line> lines = new ArrayList<>(); final Map<$Kind, Integer> counts = new HashMap<>(); final $Tags tags = new $Tags(new ArrayList<>()); }")
              .calling("$Store")
              .asItIs(),
          Form.of(
                  "a list of the host that is loaded, changed and put back",
                  "void add($Store s) { List<String> l = s.load(); l.add(\"a\"); s.save(l); }",
                  "List<String> held = new ArrayList<>(); Map<Integer, List<String>> all = new HashMap<>(); all.put(1, held); new $().add(new $Store() { public List<String> load() { return all.get(1); } public void save(List<String> l) { all.put(1, l); } }); return held.size();")
              .beside("interface $Store { List<String> load(); void save(List<String> l); }")
              .calling("$Store"),
          Form.of(
                  "a row that comes in a future",
                  "CompletableFuture<Void> pay($Store s) { return s.load().thenAccept(r -> { r.add(); s.save(r); }); }",
                  "$Row held = new $Row(); $Row[] saved = {held}; new $().pay(new $Store() { public CompletableFuture<$Row> load() { return CompletableFuture.completedFuture(saved[0]); } public void save($Row r) { saved[0] = r; } }).get(); return held.n() + \" \" + saved[0].n();")
              .beside(
                  "class $Row { private int n; void add() { n++; } int n() { return n; } } interface $Store { CompletableFuture<$Row> load(); void save($Row r); }")
              .calling("$Store"),
          Form.of(
                  "listeners that are added, told and removed",
                  "List<Consumer<String>> ears = new CopyOnWriteArrayList<>(); void add(Consumer<String> c) { ears.add(c); } boolean remove(Consumer<String> c) { return ears.remove(c); } void tell(String s) { ears.forEach(c -> c.accept(s)); }",
                  "List<String> heard = new ArrayList<>(); Consumer<String> a = heard::add, b = s -> heard.add(s + s); $ e = new $(); e.add(a); e.add(b); e.tell(\"x\"); boolean gone = e.remove(a); e.tell(\"y\"); return heard + \" \" + gone + e.remove(a);")
              .under(
                  "<Callback member=\"$#add\" path=\"arg0\">java.util.function.Consumer</Callback>",
                  "<Callback member=\"$#remove\" path=\"arg0\">java.util.function.Consumer</Callback>")
              .asItIs(),
          Form.of(
              "settings that the service keeps, and the host then changes",
              "Properties p; $(Properties x) { p = x; } String mode() { return p.getProperty(\"mode\"); }",
              "Properties p = new Properties(); $ e = new $(p); p.setProperty(\"mode\", \"b\"); return e.mode();"),
          Form.of(
              "a queue behind a view, which the service polls and streams",
              "boolean await(List<Queue<Integer>> all) throws Exception { long first = all.get(0).stream().count(); while (all.get(0).stream().count() == first) Thread.sleep(2); return true; }",
              "Queue<Integer> q = new ConcurrentLinkedQueue<>(); List<Queue<Integer>> all = Collections.unmodifiableList(new ArrayList<>(List.of(q))); $ e = new $(); Threads.during(() -> e.await(all), q::add); return true;"),
          Form.of(
              "a comparator and a predicate of the host",
              "List<String> pick(List<String> all, Predicate<String> p, Comparator<String> c) { return all.stream().filter(p.negate()).sorted(c.reversed()).collect(Collectors.toList()); }",
              "return new $().pick(List.of(\"bb\", \"\", \"a\", \"ccc\"), String::isEmpty, (x, y) -> x.length() - y.length());"),
          Form.of(
                  "an exception of the enclave that passes through a callback",
                  "void check() { throw new $Denied(); } String guarded($Work w) { try { w.run(); return \"\"; } catch ($Denied d) { return d.getStackTrace()[0].getMethodName() + d.getMessage(); } }",
                  "$ e = new $(); return e.guarded(() -> e.check());")
              .beside(
                  "interface $Work { void run(); } class $Denied extends RuntimeException { $Denied() { super(\"no\"); } }")
              .calling("$Work")
              .asItIs(),
          Form.of(
                  "a buffer that a callback fills again and again",
                  "int sum($Source s) { byte[] buffer = new byte[4]; int sum = 0; for (int n; (n = s.fill(buffer)) > 0; ) for (int i = 0; i < n; i++) sum += buffer[i]; return sum; }",
                  "int[] left = {3}; return new $().sum(b -> { Arrays.fill(b, (byte) left[0]); return left[0]--; });")
              .beside("interface $Source { int fill(byte[] b); }")
              .calling("$Source")
              .asItIs(),
          Form.of(
                  "a buffer that a callback keeps, and the enclave fills again",
                  "void emit($Sink s) { int[] row = {0}; for (int i = 1; i < 3; i++) { row[0] = i; s.take(row); } }",
                  "List<int[]> rows = new ArrayList<>(); new $().emit(rows::add); return rows.get(0)[0];")
              .beside("interface $Sink { void take(int[] row); }")
              .calling("$Sink")
              .orElse(
                  Form.of(
                          "rows that a callback keeps",
                          "void emit($Sink s) { for (int i = 1; i < 3; i++) s.take(new int[] {i}); }",
                          "List<int[]> rows = new ArrayList<>(); new $().emit(rows::add); return rows.get(0)[0];")
                      .beside("interface $Sink { void take(int[] row); }")
                      .calling("$Sink")
                      .asItIs()));

  private ServiceForms() {}

  /** The use has the repository {@code r} and the service {@code e}. */
  private static Form overOrders(String title, String methods, String use) {
    return Form.of(
            title,
            "private final $Orders orders; $($Orders o) { orders = o; } " + methods,
            "$Orders r = new $Memory(); $ e = new $(r); " + use)
        .beside(REPOSITORY)
        .calling("$Orders");
  }
}
