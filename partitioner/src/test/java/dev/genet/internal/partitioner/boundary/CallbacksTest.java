package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Objects that stay on the host behave as in the plain program. */
class CallbacksTest {
  private static final String IMPORTS =
      "import java.util.*; import java.util.function.*; import java.io.*;\n";

  @TempDir Path scratch;

  @Test
  void repositoryKeepsItsIdentityAndItsCodeStaysOut() throws IOException {
    Loopback program =
        program(
            """
            record Owner(String name) {}
            class Account { long id; long balance; Owner owner; public String toString() { return id + ":" + balance + owner; } }
            class Missing extends Exception { final String key; Missing(String key) { super("no " + key); this.key = key; } }
            interface Store<T, K> { T save(T value); T find(K key) throws Missing; List<T> all(); void wipe(); }
            interface Accounts extends Store<Account, String> { default int count() { return all().size(); } }
            class InMemory implements Accounts {
              final Map<String, Account> rows = new TreeMap<>();
              final Thread made = Thread.currentThread();
              public Account save(Account a) { a.id = rows.size() + 7; rows.put(a.owner.name(), a); return a; }
              public Account find(String key) throws Missing { if (made != Thread.currentThread() || !rows.containsKey(key)) throw new Missing(key); return rows.get(key); }
              public List<Account> all() { return new ArrayList<>(rows.values()); }
              public void wipe() { rows.clear(); }
            }
            class Bank {
              private final Accounts accounts;
              Bank(Accounts accounts) { this.accounts = accounts; }
              String open(String name) { Account a = new Account(); a.owner = new Owner(name); return (accounts.save(a) == a) + " " + a; }
              String show(String name) { try { return "" + accounts.find(name); } catch (Missing e) { return e.key + e.getMessage(); } }
              long balance(String name) throws Missing { return accounts.find(name).balance + accounts.count(); }
              boolean uses(Object other) { return other == accounts; }
              Store<Account, String> store() { return accounts; }
            }
            public class Main { public static void main(String[] a) throws Exception {
              InMemory rows = new InMemory();
              Bank bank = new Bank(rows);
              System.out.println(bank.open("ann") + bank.open("bo") + rows.rows);
              rows.rows.get("bo").balance = 40;
              System.out.println(bank.show("bo") + bank.show("cy") + bank.balance("bo"));
              try { bank.balance("cy"); } catch (Missing e) { System.out.println(e.key + e.getStackTrace()[0].getMethodName()); }
              System.out.println(bank.uses(rows) + " " + bank.uses(new InMemory()) + " " + (bank.store() == rows));
              rows.wipe();
            } }
            """,
            "Bank",
            "<Callback>Store</Callback>");
    program.same();
    assertThat(Plans.kept(program.plan())).noneMatch(item -> item.contains("InMemory"));
    assertThat(program.plan().boundary().callbackMethods())
        .extracting(method -> method.method().name())
        .containsExactlyInAnyOrder("save", "find", "count");
  }

  @Test
  void primitivesCrossBitForBitBothWays() throws IOException {
    program(
            """
            interface Sums { double mix(boolean z, byte b, char c, short s, String text, int i, long l, float f, double d); char letter(); float nan(); boolean yes(); byte low(); }
            class Box {
              static String run(Sums sums, byte b, float f) {
                return sums.mix(true, b, '\\uffff', (short) -3, "t", Integer.MIN_VALUE, Long.MIN_VALUE, f, -0.0) + " " + (int) sums.letter() + Float.floatToRawIntBits(sums.nan()) + sums.yes() + sums.low();
              }
              private static short secret(short s, double d) { return (short) (s - d); }
              private Box(long seed) { System.out.println(seed); }
              private char next(char c) { return ++c; }
              static class Friend { static String use() { return secret((short) -32768, 1) + "" + new Box(-1L).next('a'); } }
            }
            public class Main { public static void main(String[] a) {
              System.out.println(Box.run(new Sums() {
                public double mix(boolean z, byte b, char c, short s, String text, int i, long l, float f, double d) { System.out.println("" + z + b + (int) c + s + text + i + l + f + d); return Double.MIN_VALUE; }
                public char letter() { return '\\ufffe'; }
                public float nan() { return Float.intBitsToFloat(0x7fc00123); }
                public boolean yes() { return true; }
                public byte low() { return -128; }
              }, (byte) -1, -1.5f) + Box.Friend.use());
            } }
            """,
            "Box",
            "<Callback>Sums</Callback>")
        .same();
  }

  @Test
  void lambdasReturnThrowChangeAndCallBackIn() throws IOException {
    program(
            """
            class Box {
              int done;
              final ThreadLocal<String> user = new ThreadLocal<>();
              Box() {}
              Box(Consumer<Box> registry) { done = 5; registry.accept(this); }
              synchronized void each(int n, Consumer<Integer> check) { user.set("ann"); for (int i = 0; i < n; i++) { check.accept(i); done++; } }
              synchronized String state() { return done + user.get(); }
              String build(Consumer<StringBuilder> more) { StringBuilder b = new StringBuilder("a"); more.accept(b); return b.toString(); }
              List<Integer> lengths(List<String> words, Function<String, Integer> size) { return words.stream().map(size.andThen(n -> n + 1)).toList(); }
              String text(Function<String, String> f) { return f.apply("t"); }
              int number(Function<Integer, Integer> f) { return f.apply(3); }
              int later(Supplier<Supplier<Integer>> outer, Map<String, Supplier<Integer>> more) { return outer.get().get() + more.get("k").get(); }
              int elsewhere(Supplier<Integer> s) throws Exception { int[] got = {0}; Thread t = new Thread(() -> got[0] = s.get()); t.start(); t.join(); return got[0]; }
            }
            public class Main {
              static int descend(Box box, int depth) { return depth == 0 ? 0 : box.number(n -> n + descend(box, depth - 1)); }
              public static void main(String[] a) throws Exception {
                Box box = new Box();
                try { box.each(9, i -> { System.out.println(box.state()); if (i == 2) throw new IllegalStateException("veto"); }); }
                catch (IllegalStateException e) { System.out.println(e + box.state()); }
                System.out.println(box.build(b -> b.append("b")) + box.lengths(List.of("x", "yy"), String::length));
                System.out.println(box.text(Function.identity()) + box.number(Function.identity()) + descend(box, 40));
                System.out.println(box.later(() -> () -> 4, Map.of("k", () -> 5)) + " " + box.elsewhere(() -> box.text(s -> s + s).length()));
                Error own = new AssertionError("mine");
                try { box.number(n -> { throw own; }); } catch (Error e) { System.out.println(e == own); }
                List<Box> seen = new ArrayList<>();
                Box made = new Box(early -> { seen.add(early); System.out.println(early.state()); });
                System.out.println(seen.get(0) == made);
              }
            }
            """,
            "Box",
            "<Callback>java.util.function.Consumer</Callback>",
            "<Callback>java.util.function.Function</Callback>",
            "<Callback>java.util.function.Supplier</Callback>")
        .same();
  }

  @Test
  void classStaysAtOnePathAndIsCopiedAtAnother() throws IOException {
    Loopback program =
        program(
            """
            class Tally {
              static { System.out.println("loaded once"); }
              int count;
              synchronized int next() { return ++count; }
              @Override public String toString() { return "at " + count; }
            }
            class Order { Tally shared; Map<String, Integer> stock; }
            class Point { int x = 3; int next() { return x; } }
            class Box {
              Order kept;
              void keep(Order order) { kept = order; }
              String use() { kept.stock.put("k", kept.shared.next()); return kept.shared + " " + kept.stock.get("host") + kept.stock.keySet(); }
              int live(Point point) { return point.next(); }
              int copied(Point point) { return point.x++; }
            }
            public class Main { public static void main(String[] a) {
              Order order = new Order();
              order.shared = new Tally();
              order.stock = new TreeMap<>();
              Box box = new Box();
              box.keep(order);
              order.shared.next();
              order.stock.put("host", 1);
              System.out.println(box.use() + order.stock + order.shared);
              Point point = new Point();
              System.out.println(box.copied(point) + " " + box.live(new Point()) + point.x);
            } }
            """,
            "Box",
            "<Callback member='Box#keep' path='arg0.shared'>Tally</Callback>",
            "<Callback member='Box#keep' path='arg0.stock'>java.util.Map</Callback>",
            "<Callback member='Box#live' path='arg0'>Point</Callback>");
    program.same();
    assertThat(Plans.live(program.plan())).noneMatch(item -> item.startsWith("Tally#"));
  }

  @Test
  void objectOfTwoCallbackTypesHasOneStub() throws IOException {
    program(
            """
            interface Opens { String open(); }
            interface Shuts { String shut(); }
            class Door implements Opens, Shuts {
              final int id; Door(int id) { this.id = id; }
              public String open() { return "open"; } public String shut() { return "shut"; }
              @Override public boolean equals(Object o) { return o instanceof Door d && d.id == id; }
              @Override public int hashCode() { return id; }
            }
            class Box {
              final Set<Object> known = new HashSet<>(Set.of("x", 1));
              String both(Opens a, Shuts b) { return (a == b) + a.open() + (a instanceof Shuts s ? s.shut() : "") + known.add(a); }
            }
            public class Main { public static void main(String[] a) {
              Box box = new Box();
              Door door = new Door(1);
              System.out.println(box.both(door, door) + box.both(new Door(1), door) + box.both(() -> "ajar", null));
            } }
            """,
            "Box",
            "<Callback>Opens</Callback>",
            "<Callback>Shuts</Callback>")
        .same();
  }

  private Loopback program(String source, String... rules) throws IOException {
    return new Loopback(scratch, Project.of(IMPORTS + source), rules);
  }
}
