package dev.genet.kit.sharing;

import java.util.List;

/** Forms that have no parts to vary: a service, static initializers, identity, locks and queues. */
final class SingleForms {
  private static final String ACCOUNTS =
      """
      record $Account(String id, long balance) {}
      interface $Accounts { Optional<$Account> find(String id); void save($Account a); List<$Account> all(); }
      class $Memory implements $Accounts { private final Map<String, $Account> rows = new ConcurrentSkipListMap<>();
        public Optional<$Account> find(String id) { return Optional.ofNullable(rows.get(id)); }
        public void save($Account a) { rows.put(a.id(), a); } public List<$Account> all() { return new ArrayList<>(rows.values()); } }""";

  private static final Form LOCKED_INSIDE =
      Form.of(
              "a lock that only the enclave takes",
              "int n; synchronized void add() { n++; } synchronized int get() { return n; }",
              "$ e = new $(); Threads.run(3, id -> { for (int i = 0; i < 20; i++) e.add(); }); return e.get();")
          .asItIs();

  static final List<Form> ALL =
      List.of(
          Form.of(
                  "a service with a repository and a lambda, under several threads",
                  """
                  private final $Accounts accounts; $($Accounts a) { accounts = a; }
                    synchronized boolean pay(String id, long sum, LongUnaryOperator fee) {
                      $Account a = accounts.find(id).orElseThrow(); long left = a.balance() - sum - fee.applyAsLong(sum);
                      if (left >= 0) accounts.save(new $Account(id, left)); return left >= 0; }
                    long total() { return accounts.all().stream().mapToLong($Account::balance).sum(); }""",
                  """
                  $Accounts r = new $Memory(); r.save(new $Account("a", 100)); $ e = new $(r); AtomicInteger paid = new AtomicInteger();
                    Threads.run(4, id -> { if (e.pay("a", 40, sum -> sum / 10)) paid.incrementAndGet(); }); return paid + " " + e.total();""")
              .beside(ACCOUNTS)
              .calling("$Accounts", "java.util.function.LongUnaryOperator")
              .asItIs(),
          Form.of(
                  "a repository of mutable entities that are saved after each change",
                  "$Rows rows; $($Rows r) { rows = r; } void add(String id, int n) { $Row row = rows.find(id); row.add(n); rows.save(id, row); }",
                  "$Table t = new $Table(); t.save(\"a\", new $Row()); $ e = new $(t); e.add(\"a\", 1); e.add(\"a\", 2); return t.find(\"a\").sum();")
              .beside(
                  """
                  class $Row { private int sum; void add(int n) { sum += n; } int sum() { return sum; } }
                  interface $Rows { $Row find(String id); void save(String id, $Row row); }
                  class $Table implements $Rows { Map<String, $Row> all = new HashMap<>();
                    public $Row find(String id) { return all.get(id); } public void save(String id, $Row row) { all.put(id, row); } }""")
              .calling("$Rows")
              .asItIs(),
          Form.of(
                  "a listener that is removed by its identity",
                  "Set<$Ear> ears = new HashSet<>(); void add($Ear e) { ears.add(e); } boolean remove($Ear e) { return ears.remove(e); } void tell() { ears.forEach(e -> e.hear(1)); }",
                  "int[] n = {0}; $Ear a = i -> n[0] += i, b = i -> n[0] += 10; $ e = new $(); e.add(a); e.add(b); e.add(a); e.tell(); boolean gone = e.remove(a); e.tell(); return gone + \" \" + n[0];")
              .beside("interface $Ear { void hear(int i); }"),
          Form.of(
                  "a rule for a method of an interface, and a stub of a class that overrides it",
                  "void add($Shelf shelf) { shelf.top().add(1); }",
                  "$Rack rack = new $Rack(); new $().add(rack); return rack.top();")
              .beside(
                  "interface $Shelf { List<Integer> top(); } class $Rack implements $Shelf { private final List<Integer> top = new ArrayList<>(); public List<Integer> top() { return top; } }")
              .calling("$Shelf", "$Rack"),
          withStatics(
              "a salt",
              "static final long SALT = new Random().nextLong();",
              "long salt() { return $S.SALT; }",
              "return new $().salt() == $S.SALT;"),
          withStatics(
              "a salt, and statics that are derived from it",
              "static final long SALT = new Random().nextLong(); static final String NAME = \"n\" + SALT; static final long[] KEYS = {SALT + 1};",
              "String all() { return $S.SALT + $S.NAME + $S.KEYS[0]; }",
              "return new $().all().equals($S.SALT + $S.NAME + $S.KEYS[0]);"),
          withStatics(
              "a salt on the host, and what is derived from it in the enclave",
              "static final long SALT = new Random().nextLong(); static final String NAME = \"n\" + SALT;",
              "String name() { return $S.NAME; }",
              "return new $().name().equals(\"n\" + $S.SALT);"),
          withStatics(
              "a salt on both sides, and what is derived from it in the enclave",
              "static final long SALT = new Random().nextLong(); static final long NEXT = SALT + 1;",
              "long step() { return $S.NEXT - $S.SALT; } long salt() { return $S.SALT; }",
              "$ e = new $(); return e.step() + \" \" + (e.salt() == $S.SALT);"),
          withStatics(
              "a static that is derived from one which the host sets",
              "static int size = 1; } class $T { static final int TWICE = $S.size * 2;",
              "int twice() { return $T.TWICE; }",
              "$S.size = 4; return new $().twice();"),
          withStatics(
              "two static fields with one object",
              "static final List<String> ALL = new ArrayList<>(); static final List<String> VIEW = Collections.unmodifiableList(ALL);",
              "int size() { return $S.VIEW.size(); }",
              "$S.ALL.add(\"a\"); return new $().size();"),
          withStatics(
              "a mutable marker",
              "static final List<String> NONE = new ArrayList<>();",
              "List<String> find() { return $S.NONE; } boolean isNone(List<String> l) { return l == $S.NONE; }",
              "$ e = new $(); return (e.find() == $S.NONE) + \" \" + e.isNone($S.NONE) + e.isNone(new ArrayList<>());"),
          withStatics(
                  "an immutable marker",
                  "static final Object NONE = new Object();",
                  "Object find() { return $S.NONE; }",
                  "return new $().find() == $S.NONE;")
              .asItIs(),
          withStatics(
                  "a table that each side fills alike",
                  "static final int[] SQUARES = new int[4]; static { for (int i = 0; i < 4; i++) SQUARES[i] = i * i; }",
                  "int of(int i) { return $S.SQUARES[i]; }",
                  "return new $().of(2) + $S.SQUARES[3];")
              .asItIs(),
          withStatics(
              "a static counter under the lock of its class",
              "private static int n; static synchronized int next() { return ++n; }",
              "int next() { return $S.next(); }",
              "$ e = new $(); Set<Integer> seen = ConcurrentHashMap.newKeySet(); Threads.run(3, id -> { for (int i = 0; i < 10; i++) seen.add(e.next()); }); return seen.size() + \" \" + $S.next();"),
          withStatics(
                  "a thread-local of the host",
                  "static final ThreadLocal<String> USER = ThreadLocal.withInitial(() -> \"nobody\");",
                  "String user() { return $S.USER.get(); }",
                  "$S.USER.set(\"ann\"); return new $().user();")
              .orElse(
                  Form.of(
                          "passed as an argument",
                          "String user(String u) { return u; }",
                          "return new $().user(\"ann\");")
                      .asItIs()),
          Form.of(
                  "a thread-local that a callback reads",
                  "String ask($User u) { return u.name(); }",
                  "ThreadLocal<String> user = new ThreadLocal<>(); $ e = new $(); Set<String> seen = new ConcurrentSkipListSet<>(); Threads.run(3, id -> { user.set(\"u\" + id); seen.add(id + e.ask(user::get)); }); return seen;")
              .beside("interface $User { String name(); }")
              .calling("$User")
              .asItIs(),
          Form.of(
                  "a lock that is held from call to call",
                  "java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock(); int n; void begin() { lock.lock(); } int get() { return n; } void end(int to) { n = to; lock.unlock(); }",
                  "$ e = new $(); Threads.run(3, id -> { for (int i = 0; i < 10; i++) { e.begin(); e.end(e.get() + 1); } }); return e.get();")
              .asItIs(),
          Form.of(
                  "the name of the caller's thread",
                  "String who() { return Thread.currentThread().getName(); }",
                  "$ e = new $(); Set<String> seen = new ConcurrentSkipListSet<>(); Threads.run(3, id -> { Thread.currentThread().setName(\"t\" + id); seen.add(id + e.who()); }); return seen;")
              .asItIs(),
          LOCKED_INSIDE,
          Form.of(
                  "a lock on the proxy",
                  "int n; synchronized void add() { n++; } synchronized int get() { return n; } synchronized void set(int to) { n = to; }",
                  "$ e = new $(); Threads.run(2, id -> { for (int i = 0; i < 30; i++) if (id == 0) e.add(); else synchronized (e) { e.set(e.get() + 1); } }); return e.get();")
              .orElse(LOCKED_INSIDE),
          Form.of(
              "a queue from which the enclave takes",
              "int sum(BlockingQueue<Integer> q) throws Exception { int sum = 0; for (int i = 0; i < 5; i++) sum += q.take(); return sum; }",
              "BlockingQueue<Integer> q = new LinkedBlockingQueue<>(); $ e = new $(); int[] sum = {0}; Threads.run(2, id -> { if (id == 0) sum[0] = e.sum(q); else for (int i = 0; i < 5; i++) { Thread.sleep(10); q.put(i); } }); return sum[0];"),
          Form.of(
              "a short queue into which the enclave puts",
              "void fill(BlockingQueue<Integer> q) throws Exception { for (int i = 0; i < 5; i++) q.put(i); }",
              "BlockingQueue<Integer> q = new ArrayBlockingQueue<>(2); $ e = new $(); int[] sum = {0}; Threads.run(2, id -> { if (id == 0) e.fill(q); else for (int i = 0; i < 5; i++) sum[0] += q.take(); }); return sum[0];"),
          Form.of(
                  "separate parts of one array",
                  "void fill(int[] all, int at) { all[at] = at + 1; }",
                  "int[] all = new int[4]; $ e = new $(); Threads.run(4, id -> e.fill(all, id)); return Arrays.toString(all);")
              .asItIs());

  private SingleForms() {}

  private static Form withStatics(String title, String statics, String members, String use) {
    return Form.of(title, members, use).beside("class $S { " + statics + " }");
  }
}
