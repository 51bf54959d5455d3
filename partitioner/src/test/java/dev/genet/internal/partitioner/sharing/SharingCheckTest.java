package dev.genet.internal.partitioner.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.OwnClasses;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.LocaleUtils;
import org.junit.jupiter.api.Test;

/**
 * Each case is a line: its name, the members of an entry class, and the host's code. All cases of a
 * test are in one program, in which a dollar sign stands for the case's name.
 */
class SharingCheckTest {
  private static final String COMMON =
      """
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      class Item { int price; int[] data = new int[1]; int hash; Item next;
        int price() { return price; } void price(int to) { price = to; }
        public int hashCode() { if (hash == 0) hash = data[0] * 31 + 1; return hash; } }
      """;

  private static final String RIGHT =
      """
      Key | byte[] key; $(byte[] k) { key = k; } int use() { return key[0]; } | byte[] k = new byte[4]; new Random().nextBytes(k); $ v = new $(k); v.use(); System.out.println(k[0]); v.use();
      Cloned | byte[] key; $(byte[] k) { key = k.clone(); } int use() { return key[0]; } | byte[] k = new byte[4]; $ v = new $(k); Arrays.fill(k, (byte) 0); v.use();
      WipedLast | byte[] key; $(byte[] k) { key = k; } int use() { return key[0]; } | byte[] k = new byte[4]; $ v = new $(k); v.use(); Arrays.fill(k, (byte) 0);
      Buffer | byte[] buf; int sum; void update(byte[] b) { buf = b; work(); } void work() { sum += buf[0]; } int sum() { return sum; } | $ v = new $(); byte[] b = new byte[4]; for (int i = 0; i < 3; i++) { b[0]++; v.update(b); } b[0] = 1; v.update(b); v.sum();
      PassedAgain | int[] now; void set(int[] a) { now = a; } int get() { return now[0]; } | $ v = new $(); int[] a = {0}; for (int i = 0; i < 3; i++) { a[0] = i; v.set(a); v.get(); }
      NewEachTime | List<Item> all = new ArrayList<>(); void add(Item i) { all.add(i); } int total() { int t = 0; for (Item i : all) t += i.price; return t; } | $ v = new $(); for (int i = 0; i < 3; i++) { Item one = new Item(); one.price(i); v.add(one); v.total(); }
      EachElement | List<Item> all = new ArrayList<>(); void add(Item i) { all.add(i); } int total() { return all.get(0).price; } | $ v = new $(); List<Item> l = new ArrayList<>(); for (int i = 0; i < 3; i++) l.add(new Item()); for (Item one : l) { one.price++; if (one.price > 0) v.add(one); } v.total();
      SavedAgain | Map<String, Item> all = new HashMap<>(); void save(Item i) { all.put("a", i); } Item find() { return all.get("a"); } int total() { return all.get("a").price; } | $ v = new $(); v.save(new Item()); Item one = v.find(); one.price = 2; v.save(one); v.total();
      OtherField | Item held; void keep(Item i) { held = i; } int get() { return held.data[0]; } | $ v = new $(); Item one = new Item(); v.keep(one); one.price = 1; v.get();
      CachedHash | Item held; void keep(Item i) { held = i; } int get() { return held.hashCode(); } | $ v = new $(); Item one = new Item(); v.keep(one); one.hashCode(); v.get(); one.hashCode();
      LetGo | Item held; void work(Item i) { held = i; held.price(); held = null; } int get() { return held == null ? 0 : held.price; } | $ v = new $(); Item one = new Item(); v.work(one); one.price = 1; v.get();
      OtherObject | Item held; void keep(Item i) { held = i; } int get() { return held.price; } | $ a = new $(), b = new $(); Item x = new Item(), y = new Item(); a.keep(x); x.price(1); y.price(2); b.keep(y); b.get();
      Drained | List<String> batch = new ArrayList<>(); void add() { batch.add(""); } List<String> drain() { List<String> full = batch; batch = new ArrayList<>(); return full; } | $ v = new $(); v.add(); List<String> l = v.drain(); v.add(); l.size();
      ReadAtOnce | byte[] out = new byte[1]; byte[] next() { out[0]++; return out; } | $ v = new $(); for (int i = 0; i < 3; i++) System.out.println(v.next()[0]);
      Snapshot | List<String> all = new ArrayList<>(); void add() { all.add(""); } List<String> all() { return new ArrayList<>(all); } | $ v = new $(); List<String> l = v.all(); v.add(); l.size(); l.clear(); v.all().size();
      Joined | byte[] key; $(byte[] k) { key = k; } int use() { return key[0]; } | byte[] k = new byte[1]; Thread t = new Thread(() -> k[0] = 1); t.start(); t.join(); new $(k).use();
      Table | int get() { return $S.T[0] + $S.M.get("a"); } } class $S { static final int[] T = new int[2]; static final Map<String, Integer> M = new HashMap<>(); static { T[0] = 1; M.put("a", 1); } | new $().get(); System.out.println($S.T[0] + $S.M.get("a"));
      Lazy | int get() { return $S.get().price; } } class $S { static Item one; static Item get() { if (one == null) { one = new Item(); one.price = 1; } return one; } | $S.get().price(); new $().get(); $S.get().price();
      Memo | int get() { return $S.of("a") + $S.two("b"); } } class $S { static final Map<String, Integer> M = new HashMap<>(), N = new HashMap<>(); static int of(String s) { return M.computeIfAbsent(s, String::length); } static Integer two(String s) { Integer n = N.get(s); if (n == null) { n = s.length(); N.put(s, n); } return n; } | $S.of("a"); $S.two("a"); new $().get(); $S.of("b");
      Scratch | String get() { return $S.show(1); } } class $S { static final ThreadLocal<StringBuilder> B = ThreadLocal.withInitial(StringBuilder::new); static final int[] A = new int[2]; static int calls; static String show(int n) { calls++; for (int i = 0; i < 2; i++) A[i] = n; StringBuilder b = B.get(); b.setLength(0); return b.append(A[0]).toString(); } | $S.show(2); new $().get(); $S.show(3);
      ForItself | long get() { return $S.next(); } } class $S { static final Random R = new java.security.SecureRandom(); static final Object LOCK = new Object(); static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("a" + System.nanoTime()); static long next() { synchronized (LOCK) { LOG.info(""); return R.nextLong(); } } | $S.next(); new $().get(); $S.next();
      OneSide | long get() { return $S.SALT; } } class $S { static final long SALT = System.nanoTime(); static final int[] SIZE = {1}; | new $().get(); System.out.println($S.SIZE[0]);
      ReadBefore | void set() { $S.n = 1; } } class $S { static int n; | System.out.println($S.n); new $().set();
      Sentinel | Object find() { return $S.MISSING; } } class $S { static final Object MISSING = new Object(); | System.out.println(new $().find() == $S.MISSING);
      OnlyHostLocks | int n; void inc() { n++; } | $ v = new $(); synchronized (v) { v.inc(); }
      SameZone | Object zone() { return java.time.ZoneId.systemDefault(); } | TimeZone.setDefault(TimeZone.getTimeZone("UTC")); new $().zone();
      AddedLast | String mac() throws Exception { return javax.crypto.Mac.getInstance("HmacSHA256").getAlgorithm(); } | java.security.Security.addProvider(null); new $().mac();
      PlainFormat | String show() { return String.format("%s %d", "", 1); } | Locale.setDefault(Locale.GERMANY); new $().show();
      EnumKeys | int get() { return new ArrayList<>(List.of($S.A)).size() + $S.A.toString().length(); } } enum $S { A | Object any = Math.random() > 1 ? new ArrayList<>() : $S.A; if (any instanceof List) ((List<?>) any).clear(); new $().get();
      Filler | void fill(List<Item> out) { out.add(new Item()); } int sum(List<Item> in) { int t = 0; for (Item i : in) t += i.price++; return t; } | $ v = new $(); List<Item> l = new ArrayList<>(); for (int i = 0; i < 3; i++) { v.fill(l); l.get(0).price++; v.sum(l); }
      Builder | Item held; $(Item i) { held = i; } int get() { return held.price(); } } class $S { static $ make(int n) { Item i = new Item(); i.price(n); return new $(i); } | $ a = $S.make(1), b = $S.make(2); a.get(); b.get();
      Fresh | List<Item> log = new ArrayList<>(); Item make() { Item i = new Item(); i.price = log.size(); log.add(i); return i; } | $ v = new $(); Item a = v.make(), b = v.make(); System.out.println(a.price + b.price);
      Unrelated | long get() { return $S.A; } } class $S { static final Random R = new Random(); static final long A = R.nextLong(), B = R.nextLong(); | System.out.println(new $().get() + $S.B);
      TakenLater | void fill(BlockingQueue<String> q) throws Exception { q.put(""); } | BlockingQueue<String> q = new ArrayBlockingQueue<>(2); new $().fill(q); q.take();
      Unbounded | void fill(BlockingQueue<String> q) throws Exception { q.put(""); } | BlockingQueue<String> q = new LinkedBlockingQueue<>(); Executors.newCachedThreadPool().submit(() -> q.take()); new $().fill(q);
      Polled | Queue<Item> q = new ArrayDeque<>(); void add() { q.add(new Item()); for (Item i : q) i.price++; } Item next() { return q.poll(); } | $ v = new $(); v.add(); Item a = v.next(); v.add(); a.price();
      Pool | byte[] key; $(byte[] k) { key = k; } int use(byte[] d) { return key[0] + d[0]; } | $ v = new $(new byte[1]); ExecutorService p = Executors.newFixedThreadPool(2); for (int i = 0; i < 3; i++) p.submit(() -> { byte[] d = new byte[1]; d[0] = 1; return v.use(d); });
      """;

  /** These lines end in what the error says. */
  private static final String WRONG =
      """
      Wiped | byte[] key; $(byte[] k) { key = k; } int use() { return key[0]; } | byte[] k = new byte[4]; $ v = new $(k); Arrays.fill(k, (byte) 0); v.use(); | No stub can stand in for an array.*<Separate>$#&lt;init></Separate>.*GEN215
      InLambda | Runnable later; void keep(AtomicLong n) { later = () -> n.incrementAndGet(); } void run() { later.run(); } | $ v = new $(); AtomicLong n = new AtomicLong(); v.keep(n); v.run(); System.out.println("" + n); | the enclave changes.*the final method java.util.concurrent.atomic.AtomicLong#incrementAndGet.*GEN215
      InList | List<Item> all = new ArrayList<>(); void add(Item i) { all.add(i); } int total() { return all.stream().mapToInt(Item::price).sum(); } | $ v = new $(); Item one = new Item(); v.add(one); v.add(new Item()); one.price(2); v.total(); | <Callback member="$#add" path="arg0">Item</Callback>.*lets the host choose the values
      Log | List<String> log; $(List<String> l) { log = l; } void work() { log.clear(); } | List<String> l = new ArrayList<>(); new $(l).work(); l.size(); | <Callback member="$#&lt;init>" path="arg0">java.util.List</Callback>.*choose no value
      Part | Item held; void keep(Item i) { held = i.next; } int get() { return held.price; } | $ v = new $(); Item one = new Item(); one.next = new Item(); v.keep(one); one.next.price = 1; v.get(); | as arg0.next.*the field Item#price
      OnThread | void start(AtomicBoolean stop) { new Thread(() -> { while (!stop.get()) {} }).start(); } | AtomicBoolean stop = new AtomicBoolean(); new $().start(stop); stop.set(true); | the host changes.*GEN215
      Previous | int[] last; boolean same(int[] a) { boolean same = last != null && last[0] == a[0]; last = a; return same; } | $ v = new $(); int[] a = {0}; for (int i = 0; i < 3; i++) { a[0] = i; v.same(a); } | GEN215
      InField | Item held; $(Item i) { held = i; } int get() { return held.price(); } } class $S { final Item item = new Item(); final $ v = new $(item); void raise() { item.price++; } int ask() { return v.get(); } | $S s = new $S(); s.raise(); s.ask(); | GEN215
      LiveList | List<String> all = new ArrayList<>(); void add() { all.add(""); } List<String> all() { return Collections.unmodifiableList(all); } | $ v = new $(); List<String> l = v.all(); v.add(); l.size(); | the enclave changes.*<Separate>$#all</Separate>.*GEN216
      Getter | $S own = new $S(); $S own() { return own; } int get() { return own.get(); } } class $S { private int n; int get() { return n; } void set() { n = 1; } | $ v = new $(); v.own().set(); v.get(); | <EntryClass>$S</EntryClass>.*GEN216
      Level | int get() { return $S.level; } } class $S { static int level; | $S.level = 2; new $().get(); | the host writes the static field $S#level.*<SharedStatic>$S#level</SharedStatic>, which lets the host
      Seen | boolean first() { return $S.SEEN.add("a"); } } class $S { static Set<String> SEEN = new HashSet<>(); | new $().first(); $S.SEEN.size(); | the enclave changes what is in the static field $S#SEEN
      Counter | int next() { return $S.next(); } } class $S { static int n; static int next() { return ++n; } | $S.next(); new $().next(); | $S#n.*GEN217
      Singleton | int get() { return $S.get().price; } } class $S { static Item ONE = new Item(); static Item get() { return ONE; } | $S.get().price(1); new $().get(); | $S#ONE.*GEN217
      Tenant | String get() { return $S.T.get(); } } class $S { static final ThreadLocal<String> T = new ThreadLocal<>(); | $S.T.set("a"); new $().get(); | java.lang.ThreadLocal cannot cross. Change the source.*<Separate>$S#T</Separate>
      Seeded | int next() { return $S.R.nextInt(); } } class $S { static final Random R = new Random(42); | $S.R.nextInt(); new $().next(); | $S#R.*GEN217
      Constant | int get() { return $S.A.n; } } enum $S { A; int n; | $S.A.n = 1; new $().get(); | $S#A.*GEN217
      Salt | long get() { return $S.SALT; } } class $S { static long SALT = new java.security.SecureRandom().nextLong(); | System.out.println(new $().get() == $S.SALT); | $S#SALT a value of its own.*GEN218
      Filled | int get() { return $S.KEY[0]; } } class $S { static byte[] KEY = key(); static byte[] key() { byte[] k = new byte[4]; new Random().nextBytes(k); return k; } | System.out.println(new $().get() == $S.KEY[0]); | $S#KEY.*GEN218
      Node | String get() { return $S.ONE.id; } } class $S { static $S ONE = new $S(); final String id = "n" + UUID.randomUUID(); | new $().get().equals($S.ONE.id); | java.util.UUID#randomUUID.*GEN218
      Debug | boolean get() { return $S.ON; } } class $S { static boolean ON = System.getenv("DEBUG") != null; | System.out.println(new $().get() == $S.ON); | <Setting>DEBUG</Setting>.*GEN218
      Interned | boolean none(String s) { return s == "none"; } | new $().none("none"); | compare with equals.*GEN219
      Marker | int[] find() { return $S.NONE; } } class $S { static int[] NONE = {0}; | System.out.println(new $().find() == $S.NONE); | $S#NONE.*GEN219
      Proxy | int n; synchronized void inc() { n++; } | $ v = new $(); synchronized (v) { v.inc(); } | <Separate>$#inc</Separate>.*GEN220
      OfClass | static synchronized void inc() {} | synchronized ($.class) { $.inc(); } | GEN220
      StaticLock | void inc() { synchronized ($S.L) {} } } class $S { static final Object L = new Object(); | synchronized ($S.L) { new $().inc(); } | <Separate>$S#L</Separate>.*GEN220
      Notified | synchronized void done() { notifyAll(); } | $ v = new $(); new Thread(v::done).start(); synchronized (v) { v.wait(); } | waits for or notifies.*GEN220
      First | String name() throws Exception { return javax.crypto.Cipher.getInstance("AES").getProvider().getName(); } | java.security.Security.insertProviderAt(null, 1); new $().name(); | <Separate>java.security.Security#insertProviderAt</Separate>.*GEN221
      German | String show() { return String.format("%,.2f", 1.0); } | Locale.setDefault(Locale.GERMANY); new $().show(); | <Jvm locale="de-DE"/>.*GEN221
      Wrapped | Set<String> held; void keep(List<Set<String>> l) { held = l.get(0); } int get() { return held.size(); } | Set<String> s = Collections.synchronizedSet(new HashSet<>()); $ v = new $(); v.keep(List.of(s)); s.add(""); v.get(); | path="arg0...">java.util.Set</Callback>
      Hidden | $S held; void keep($S s) { held = s; } int get() { return held.get(); } } class $S { private final int[] n = {0}; void set() { n[0] = 1; } int get() { return n[0]; } | $S s = new $S(); $ v = new $(); v.keep(s); s.set(); v.get(); | as arg0.n,.*path="arg0">$S</Callback>
      Guarded | $S held; void keep($S s) { held = s; } void add() { held.add(); } } class $S { private final List<Integer> l = new ArrayList<>(); synchronized void add() { l.add(l.size()); } | $S s = new $S(); $ v = new $(); v.keep(s); s.add(); v.add(); | as arg0.l,.*path="arg0">$S</Callback>
      Derived | String get() { return $S.NAME; } } class $S { static final long SALT = System.nanoTime(); static final String NAME = "n" + SALT; | new $().get().equals("n" + $S.SALT); | $S#NAME, which depends on the same chance.*$S#SALT.*<SharedStatic>$S#NAME<.*GEN222
      Full | void fill(BlockingQueue<String> q) throws Exception { q.put(""); q.put(""); } | BlockingQueue<String> q = new ArrayBlockingQueue<>(1); Executors.newCachedThreadPool().submit(() -> q.take()); new $().fill(q); | path="arg0">java.util.concurrent.BlockingQueue</Callback>.*GEN223
      Tokyo | void set() { TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo")); } | new $().set(); java.time.LocalDate.now(); | the enclave calls java.util.TimeZone#setDefault.*GEN221
      """;

  private static List<String[]> cases(String table) {
    return table.lines().map(line -> line.split(" \\| ")).toList();
  }

  private static Project program(String table) {
    StringBuilder source = new StringBuilder(COMMON);
    StringBuilder calls = new StringBuilder();
    for (String[] one : cases(table)) {
      String text =
          "class $ { "
              + one[1]
              + " }\nclass $Host { static void run() throws Exception { "
              + one[2]
              + " } }\n";
      source.append(text.replace("$", one[0]));
      calls.append(one[0]).append("Host.run();");
    }
    return Project.of(
        source.toString(),
        "class Main { public static void main(String[] args) throws Exception {" + calls + "} }");
  }

  private static String[] rules(String table, Stream<String> more) {
    return Stream.concat(cases(table).stream().map(one -> one[0]), more).toArray(String[]::new);
  }

  @Test
  void programsThatShareNothingAreNotRefused() {
    Plan plan = Plans.of(program(RIGHT), rules(RIGHT, Stream.empty()));

    assertThat(Plans.warnings(plan)).doesNotContain("GEN301");
  }

  @Test
  void eachFaultIsRefusedOnceAndBuildsWithTheRuleThatItsErrorNames() {
    Project project = program(WRONG);
    List<String> errors = Plans.refusal(project, rules(WRONG, Stream.empty())).lines().toList();

    List<String> unmatched = new ArrayList<>();
    for (String[] one : cases(WRONG)) {
      Pattern expected =
          Pattern.compile("error: " + one[0] + "(Host|S)?#.*" + one[3].replace("$", one[0]));
      if (errors.stream()
          .noneMatch(
              error ->
                  expected
                          .matcher(error.replaceFirst("^error: Item#", "error: " + one[0] + "#"))
                          .find()
                      && error.contains(one[0]))) {
        unmatched.add(one[0]);
      }
    }
    assertThat(unmatched).as(String.join("\n", errors)).isEmpty();
    assertThat(errors).hasSameSizeAs(cases(WRONG));

    Stream<String> separate = errors.stream().map(error -> ruleIn(error, "Separate"));
    assertThat(Plans.of(project, rules(WRONG, separate)).toString())
        .contains("\nseparate LevelS#level\n", "\nseparate Wiped#<init>\n");
    Stream<String> sharing =
        errors.stream().map(error -> ruleIn(error, "Callback|EntryClass|SharedStatic|Separate"));
    assertThat(Plans.of(project, rules(WRONG, sharing)).boundary().sharedStatics()).hasSize(10);
  }

  private static String ruleIn(String error, String names) {
    return Pattern.compile("<(" + names + ")[ >].*?</\\1>")
        .matcher(error)
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  @Test
  void aCallbackIsHostCodeThatRunsDuringTheCallAndMayBeKept() {
    String kept =
        "Kept | Runnable later; void keep(Runnable r) { later = r; } void run() { later.run(); } | int[] n = {0}; $ v = new $(); v.keep(() -> n[0]++); v.run(); n[0]++; v.run();";
    String writes =
        "Writes | int run(Runnable r) { r.run(); return $S.n; } } class $S { static int n; | new $().run(() -> $S.n = 1);";
    String rule = "<Callback>java.lang.Runnable</Callback>";

    assertThat(Plans.of(program(kept), "Kept", rule).warnings()).isEmpty();
    assertThat(Plans.refusal(program(writes), "Writes", rule))
        .contains("the host writes the static field WritesS#n");
  }

  @Test
  void whatARepositoryOnTheHostReturnsMustBeSavedToIt() {
    String table =
        "Bank | $R repo; $($R r) { repo = r; } void pay() { Item i = repo.find(); i.price--; %s } } interface $R { Item find(); void save(Item i); }"
            + " class $M implements $R { Map<String, Item> all = new HashMap<>(); public Item find() { return all.get(\"a\"); } public void save(Item i) { all.put(\"a\", i); }"
            + " | $R r = new $M(); r.save(new Item()); $ v = new $(r); v.pay(); v.pay(); System.out.println(r.find().price);";
    String rule = "<Callback>BankR</Callback>";

    assertThat(Plans.of(program(table.formatted("repo.save(i);")), "Bank", rule).warnings())
        .isEmpty();
    assertThat(Plans.refusal(program(table.formatted("")), "Bank", rule))
        .contains("the enclave changes Item#price", "the callback BankM#find() returns");
  }

  @Test
  void whatAMapOnTheHostHandsOutMustBePutBackOrStayThereToo() {
    String table =
        "Shop | void raise(Map<String, Item> m) { Item i = m.get(\"a\"); i.price(2); %s }"
            + " | Map<String, Item> m = new HashMap<>(); m.put(\"a\", new Item()); new $().raise(m); System.out.println(m.get(\"a\").price());";
    String map = "<Callback member=\"Shop#raise\" path=\"arg0\">java.util.Map</Callback>";
    String item = "<Callback member=\"java.util.Map#get\" path=\"result\">Item</Callback>";
    Project forgets = program(table.formatted(""));

    assertThat(Plans.refusal(forgets, "Shop", map)).contains(item, "[GEN216]");
    assertThat(Plans.of(forgets, "Shop", map, item).warnings()).isEmpty();
    assertThat(Plans.of(program(table.formatted("m.put(\"a\", i);")), "Shop", map).warnings())
        .isEmpty();
  }

  @Test
  void whatAnInitializerMakesOfASharedStaticMustBeSharedToo() {
    Project project =
        program(
            "Kin | long get() { return $S.NEXT - $S.SALT + $S.VIEW.size(); } } class $S { static final long SALT = System.nanoTime(), NEXT = SALT + 1;"
                + " static final List<String> ALL = new ArrayList<>(), VIEW = Collections.unmodifiableList(ALL); | $S.ALL.add(\"\"); new $().get();");

    assertThat(
            Plans.refusal(
                    project,
                    "Kin",
                    "<SharedStatic>KinS#SALT</SharedStatic>",
                    "<SharedStatic>KinS#ALL</SharedStatic>")
                .lines()
                .map(error -> ruleIn(error, "SharedStatic")))
        .containsExactly(
            "<SharedStatic>KinS#NEXT</SharedStatic>", "<SharedStatic>KinS#VIEW</SharedStatic>");
  }

  @Test
  void aSettingPassesOnlyWhatIsSetBeforeTheFirstCall() {
    String table =
        "Zone | String get() { return java.time.ZoneId.systemDefault() + System.getProperty(\"mode\"); }"
            + " | %s TimeZone.setDefault(TimeZone.getTimeZone(\"Asia/Tokyo\")); System.setProperty(\"mode\", \"a\"); new $().get();";
    String[] rules = {"Zone", "<Setting>user.timezone</Setting>", "<Setting>mode</Setting>"};
    Project early = program(table.formatted(""));

    assertThat(Plans.refusal(early, "Zone")).contains(rules[1], rules[2]);
    assertThat(Plans.of(early, rules).warnings()).isEmpty();
    assertThat(Plans.refusal(program(table.formatted("new $().get();")), rules).lines())
        .hasSize(2)
        .allMatch(error -> error.contains("before the first entry call"));
  }

  @Test
  void aLibrarysSettingIsRefusedButNotItsCache() {
    String library = "org.apache.commons.lang3.";
    String vault =
        "class Vault { String show() { return \"\" + %1$sbuilder.ToStringBuilder.getDefaultStyle() + %1$sLocaleUtils.languagesByCountry(\"CH\"); } }";
    String main =
        "class Main { public static void main(String[] args) { %1$sLocaleUtils.languagesByCountry(\"DE\"); %1$sbuilder.ToStringBuilder.setDefaultStyle(null); new Vault().show(); } }";
    Path jar = OwnClasses.locationOf(LocaleUtils.class);
    Project project =
        Project.of("class Empty {}")
            .library(jar)
            .compile(
                List.of("-cp", jar.toString()), vault.formatted(library), main.formatted(library));

    assertThat(Plans.refusal(project, "Vault").lines())
        .singleElement()
        .asString()
        .contains("ToStringBuilder#defaultStyle", "[GEN217]");
  }

  @Test
  void theSameCallOnBothSidesMendsTheJdksState() {
    String table =
        "Both | static { java.security.Security.insertProviderAt(null, 1); } String name() throws Exception { return javax.crypto.Mac.getInstance(\"HmacMD5\").toString(); }"
            + " | java.security.Security.insertProviderAt(null, 1); new $().name();";

    assertThat(Plans.of(program(table), "Both").warnings()).isEmpty();
  }

  @Test
  void withoutAMainClassTheCallersOnTheClassPathAreCheckedAndOthersAreWarnedOf()
      throws IOException {
    String vault =
        "class Vault { int[] pin; void set(int[] pin) { this.pin = pin; } int get() { return pin[0]; } }";
    Project alone = Project.of(vault);
    Project used =
        Project.of(
            vault,
            "class Client { Vault v = new Vault(); int[] pin = {1}; void start() { v.set(pin); } int change() { pin[0]++; return v.get(); } }");

    assertThat(Plans.warnings(withoutMain(alone, "")))
        .contains("keeps its mutable argument arg0", "<Separate>Vault#set</Separate>");
    assertThat(withoutMain(alone, "<Separate>Vault#set</Separate>").warnings()).isEmpty();
    assertThat(
            assertThrows(BadInputException.class, () -> withoutMain(used, "")).errors().toString())
        .contains("Client#change()", "[GEN215]");
  }

  private static Plan withoutMain(Project project, String rule) throws IOException {
    Path xml =
        Files.writeString(
            project.configure(), "<Enclave><EntryClass>Vault</EntryClass>" + rule + "</Enclave>");
    return Plans.of(project.classPath(), xml);
  }

  @Test
  void aSeparateRuleMustNameWhatCanBeSeparate() {
    Project project = program("Vault | int n; void run() {} | new $().run();");

    assertThat(
            Plans.refusal(
                    project,
                    "Vault",
                    "<Separate>Vault</Separate>",
                    "<Separate>Vault#n</Separate>",
                    "<Separate>Item#price</Separate>")
                .lines())
        .hasSize(3)
        .allMatch(error -> error.endsWith("[GEN118]"));
    assertThat(Plans.refusal(project, "Vault", "<Separate>Vault#ran</Separate>"))
        .contains("has no member ran");
  }
}
