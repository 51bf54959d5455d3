package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arguments and shared statics that other threads use while a call runs. */
class SharedStateTest {
  private static final String MODEL =
      """
      import java.util.*;
      class Account {
        private final int id; private long balance; private final Map<Integer, Long> log = new HashMap<>();
        Account(int id, long balance) { this.id = id; this.balance = balance; }
        synchronized boolean withdraw(long n) { if (balance < n) return false; balance -= n; return true; }
        synchronized long balance() { return balance; }
        synchronized void note(int key) { if (log.remove(key) != null) balance--; else { log.put(key, 1L); balance++; } }
        synchronized boolean isWhole() { return balance == log.size(); }
        static void move(Account from, Account to) {
          synchronized (from.id < to.id ? from : to) { synchronized (from.id < to.id ? to : from) { from.balance--; to.balance++; } } }
        static long sum(Account first, Account second) { synchronized (first) { synchronized (second) { return first.balance + second.balance; } } }
      }
      class Pair { int left, right; int[] cells = new int[2]; }
      class Key { int hash; String name = "key";
        public int hashCode() { if (hash == 0) hash = name.hashCode(); return hash; } }
      class G {
        static int count; static List<Integer> seen = new ArrayList<>(); static String mode = "old"; static volatile boolean stop;
        static final long SALT = new Random().nextLong(); static final List<String> NAMES = new ArrayList<>();
        static synchronized int next() { return ++count; }
      }
      """;

  /** A call that reaches {@code pause} stays there until the host says {@code resume}. */
  private static final String WORKER =
      """
      import java.nio.ByteBuffer;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      class Worker {
        private final Semaphore arrived = new Semaphore(0), resumed = new Semaphore(0);
        private final CyclicBarrier both = new CyclicBarrier(2);
        private volatile boolean over;
        private void pause() { arrived.release(); resumed.acquireUninterruptibly(); }
        private void meet() { try { both.await(); } catch (Exception e) { throw new IllegalStateException(e); } }
        void awaitPause() { arrived.acquireUninterruptibly(); }
        void resume() { resumed.release(); }
        void stopSpinning() { over = true; }

        boolean pay(Account account) { return account.withdraw(1); }
        void move(Account from, Account to) { Account.move(from, to); }
        boolean isWhole(Account account) { return account.isWhole(); }
        long nonce(AtomicLong n) { return n.incrementAndGet(); }
        Integer poll(Queue<Integer> jobs) { return jobs.poll(); }
        boolean firstUse(Set<Integer> nonces, int n) { return nonces.add(n); }
        void merge(Map<String, Integer> counts) { counts.merge("n", 1, Integer::sum); }
        void append(List<Integer> list, int n) { list.add(n); }
        void append(StringBuffer text) { text.append('x'); }
        void set(BitSet bits, int n) { synchronized (bits) { bits.set(n); } }
        synchronized void tally(Pair pair, HashMap<Integer, Integer> map, int n) { pair.left++; map.put(n, n); }
        int next() { return G.next(); }
        void note(int n) { synchronized (G.class) { G.seen.add(n); } }
        int noted() { synchronized (G.class) { return G.seen.size(); } }
        String lookUp(Map<String, String> map, String key) { return map.get(key); }
        long salt(String name) { G.NAMES.add(name); return G.SALT; }

        void fill(Pair pair, int cell) { pair.cells[cell] = 1; meet(); }
        void fill(ByteBuffer bytes, int cell) { bytes.put(cell, (byte) 1); meet(); }
        int read(ConcurrentHashMap<String, Integer> map) { meet(); return map.size() + G.mode.length(); }
        String switchMode() { G.mode = "new"; pause(); return G.mode; }
        void awaitStop() { arrived.release(); while (!G.stop) Thread.onSpinWait(); }
        void stop() { G.stop = true; }

        void left(Pair pair, List<String> log) { pair.left++; log.add("call"); pause(); }
        void cell(Pair pair) { pair.cells[0]++; pause(); }
        void slot(String[] slots) { slots[0] = "call"; pause(); }
        void slot(ByteBuffer bytes) { bytes.put(0, (byte) 1); pause(); }
        void use(Set<String> nonces) { nonces.add("n"); pause(); }
        void withdraw(List<Account> accounts) { accounts.get(0).withdraw(100); pause(); }
        boolean enter(AtomicBoolean mine, AtomicBoolean other) { mine.set(true); boolean free = !other.get(); pause(); return free; }
        int hash(Key key, Pair pair) { pair.left++; pause(); return key.hashCode(); }
        int slowNext() { int n = G.next(); pause(); return n; }
        void spin(AtomicBoolean stop) { arrived.release(); while (!stop.get() && !over) Thread.yield(); }
        String take(BlockingQueue<String> queue) throws InterruptedException { arrived.release(); return queue.take(); }
        void offer(BlockingQueue<String> queue) { queue.add("job"); }
        void report(Runnable listener) { G.next(); listener.run(); pause(); }
      }
      """;

  private static final String MAIN =
      """
      import java.nio.ByteBuffer;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      public class Main {
        static final Worker w = new Worker();
        interface Step { void run(int n) throws Exception; }
        static FutureTask<String> start(Step step, int n) {
          FutureTask<String> task = new FutureTask<>(() -> {
            try { step.run(n); return "ok"; } catch (RuntimeException e) { return (Thread.interrupted() ? "interrupted " : "") + e; } });
          new Thread(task).start();
          return task;
        }
        static String together(int threads, int rounds, Step step) throws Exception {
          List<FutureTask<String>> tasks = new ArrayList<>();
          for (int t = 0; t < threads; t++) tasks.add(start(id -> { for (int i = 0; i < rounds; i++) step.run(id * rounds + i); }, t));
          Set<String> ends = new TreeSet<>();
          for (FutureTask<String> task : tasks) ends.add(task.get());
          return String.join(" ", ends);
        }
        static String during(Step call, Step host) throws Exception {
          FutureTask<String> task = start(call, 0);
          w.awaitPause(); host.run(0); w.resume();
          return task.get();
        }
        static void show(String name, String end, Object state) { System.out.println(name + "=" + state + " " + end); }

        public static void main(String[] a) throws Exception {
          switch (a[0]) { case "turns" -> turns(); case "conflicts" -> conflicts(); case "races" -> races(); default -> waits(); }
        }

        static void turns() throws Exception {
          Account account = new Account(0, 50); AtomicInteger paid = new AtomicInteger();
          show("paid", together(4, 25, n -> { if (w.pay(account)) paid.incrementAndGet(); }), paid);
          AtomicLong counter = new AtomicLong(); Set<Object> seen = ConcurrentHashMap.newKeySet();
          show("nonces", together(4, 25, n -> seen.add(w.nonce(counter))), seen.size());
          Queue<Integer> jobs = new ConcurrentLinkedQueue<>(); for (int i = 0; i < 100; i++) jobs.add(i);
          show("jobs", together(4, 25, n -> seen.add(w.poll(jobs))), seen.size() + "" + jobs);
          Set<Integer> used = ConcurrentHashMap.newKeySet();
          show("firstUses", together(4, 25, n -> { if (w.firstUse(used, n % 25)) paid.incrementAndGet(); }), paid);
          for (Map<String, Integer> map : List.<Map<String, Integer>>of(new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>(), new Hashtable<>(), Collections.synchronizedMap(new TreeMap<>())))
            show("merged", together(4, 10, n -> w.merge(map)), map);
          for (List<Integer> list : List.<List<Integer>>of(new CopyOnWriteArrayList<>(), new Vector<>(), Collections.synchronizedList(new ArrayList<>())))
            show("appended", together(4, 10, n -> w.append(list, n)), new TreeSet<>(list));
          StringBuffer text = new StringBuffer(); show("text", together(4, 10, n -> w.append(text)), text);
          BitSet bits = new BitSet(); show("bits", together(4, 10, n -> w.set(bits, n)), bits);
          Pair pair = new Pair(); HashMap<Integer, Integer> map = new HashMap<>();
          show("tallied", together(4, 50, n -> w.tally(pair, map, n)), pair.left + " " + map.size());
          show("count", together(4, 25, n -> w.next()), G.count);
          show("noted", together(4, 25, n -> { w.note(n); if (w.noted() <= n % 25) throw new IllegalStateException(); }), G.seen.size());
          Map<String, String> recent = new LinkedHashMap<>(4, 1, true); recent.put("a", ""); recent.put("b", "");
          w.lookUp(recent, "a"); show("recent", "", recent);
          w.lookUp(Collections.synchronizedMap(recent), "b"); show("recent", "", recent);
          G.NAMES.add("host"); show("finals", "" + (w.salt("call") == G.SALT), G.NAMES);

          show("cells", together(2, 1, n -> w.fill(pair, n)), Arrays.toString(pair.cells));
          ByteBuffer bytes = ByteBuffer.allocateDirect(2); show("bytes", together(2, 1, n -> w.fill(bytes, n)), bytes.getShort(0));
          ConcurrentHashMap<String, Integer> table = new ConcurrentHashMap<>(); show("readers", together(2, 1, n -> w.read(table)), table);
          show("unrelated", during(n -> System.out.println(w.switchMode()), n -> w.next()), G.mode);
          show("stopped", during(n -> w.awaitStop(), n -> w.stop()), G.stop);
        }

        static void conflicts() throws Exception {
          Pair pair = new Pair(); List<String> log = new ArrayList<>();
          show("otherField", during(n -> w.left(pair, log), n -> pair.right++), pair.left + " " + pair.right + log);
          show("sameField", during(n -> w.left(pair, log), n -> pair.left++), pair.left + "" + log);
          show("otherCell", during(n -> w.cell(pair), n -> pair.cells[1]++), Arrays.toString(pair.cells));
          show("sameCell", during(n -> w.cell(pair), n -> pair.cells[0]++), Arrays.toString(pair.cells));
          String[] slots = new String[2]; show("sameSlot", during(n -> w.slot(slots), n -> slots[0] = "host"), slots[0]);
          ByteBuffer moved = ByteBuffer.allocateDirect(2); show("position", during(n -> w.slot(moved), n -> moved.position(1)), moved.position() + " " + moved.get(0));
          ByteBuffer bytes = ByteBuffer.allocateDirect(2); show("sameByte", during(n -> w.slot(bytes), n -> bytes.put(0, (byte) 2)), bytes.get(0));
          Set<String> nonces = ConcurrentHashMap.newKeySet(); show("sameNonce", during(n -> w.use(nonces), n -> nonces.add("n")), nonces);
          Account account = new Account(0, 100);
          show("account", during(n -> w.withdraw(List.of(account)), n -> account.withdraw(100)), account.balance());
          AtomicBoolean mine = new AtomicBoolean(), other = new AtomicBoolean();
          show("skew", during(n -> w.enter(mine, other), n -> other.set(true)), mine);
          Key key = new Key(); show("cachedHash", during(n -> w.hash(key, pair), n -> key.hashCode()), pair.left);
          show("static", during(n -> w.slowNext(), n -> G.next()), G.count);
          CountDownLatch nested = new CountDownLatch(1);
          show("nested", during(n -> w.report(() -> { w.next(); nested.countDown(); }), n -> nested.await()), G.count);
          show("callback", during(n -> w.report(() -> G.count = 7), n -> {}), G.count);
        }

        /** The host's own threads never stop, so any call may be refused, but none may be half done. */
        static void races() throws Exception {
          AtomicBoolean done = new AtomicBoolean(); AtomicLong counter = new AtomicLong(), counted = new AtomicLong();
          Account first = new Account(0, 0), second = new Account(1, 0), logged = new Account(2, 0);
          FutureTask<String> host = start(unused -> { for (int i = 0; !done.get(); i++) {
            if (Account.sum(first, second) != 0) throw new IllegalStateException("half a transfer");
            logged.note(i % 50);
            if (i % 64 == 0) { counter.incrementAndGet(); counted.incrementAndGet(); Thread.yield(); } } }, 0);
          show("moved", together(2, 40, n -> w.move(second, first)), first.balance() + " " + second.balance());
          show("whole", together(2, 100, n -> { if (!w.isWhole(logged)) throw new IllegalStateException("torn"); }), "");
          String end = together(2, 100, n -> { try { w.nonce(counter); counted.incrementAndGet(); }
            catch (RuntimeException e) { if (!e.getMessage().contains("GEN663")) throw e; } });
          done.set(true);
          show("host", host.get(), "");
          show("lost", end, counted.get() - counter.get());
        }

        static void waits() throws Exception {
          AtomicBoolean stop = new AtomicBoolean();
          FutureTask<String> spinner = start(n -> { try { w.spin(stop); } finally { w.stopSpinning(); } }, 0);
          w.awaitPause(); stop.set(true); show("flag", spinner.get(), stop);
          BlockingQueue<String> fed = new LinkedBlockingQueue<>(); FutureTask<String> consumer = start(n -> w.take(fed), 0);
          w.awaitPause(); fed.add("job"); show("hostProduces", consumer.get(), fed);
          System.setProperty("genet.turnSeconds", "0");
          try {
            BlockingQueue<String> queue = new LinkedBlockingQueue<>(); consumer = start(n -> w.take(queue), 0);
            w.awaitPause(); w.offer(queue); show("callProduces", consumer.get(), queue);
            Set<String> nonces = ConcurrentHashMap.newKeySet();
            show("holder", during(n -> w.use(nonces), n -> show("waiter", start(m -> w.use(nonces), 0).get(), nonces)), nonces);
          } finally { System.clearProperty("genet.turnSeconds"); }
        }
      }
      """;

  private static final String REFUSED = " dev.genet.EnclaveException: ";
  private static final String CHOOSES = "lets the host choose the values";

  private static Loopback program;

  @BeforeAll
  static void partition(@TempDir Path scratch) throws IOException {
    program =
        new Loopback(
            scratch,
            Project.of(MAIN, WORKER, MODEL),
            "Worker",
            "<Callback>java.lang.Runnable</Callback>",
            "<SharedStatic>G#count</SharedStatic>",
            "<SharedStatic>G#seen</SharedStatic>",
            "<SharedStatic>G#mode</SharedStatic>",
            "<SharedStatic>G#stop</SharedStatic>",
            "<SharedStatic>G#SALT</SharedStatic>",
            "<SharedStatic>G#NAMES</SharedStatic>");
  }

  @Test
  void writersTakeTurnsAndOthersRunAtOnce() throws IOException {
    assertThat(program.same("turns"))
        .contains("paid=50 ok", "count=100 ok", "finals=[host, call] true")
        .doesNotContain("Exception");
  }

  @Test
  void whatBothSidesChangedIsRefusedAndNothingIsApplied() throws IOException {
    Map<String, String> ends = run("conflicts");

    assertThat(ends)
        .containsEntry("otherField", "1 1[call] ok")
        .containsEntry("otherCell", "[1, 1] ok")
        .containsEntry("position", "1 1 ok")
        .containsEntry("cachedHash", "3 ok")
        .containsEntry("nested", "3 ok");
    assertThat(ends.get("sameField"))
        .startsWith("2[call]" + REFUSED)
        .contains("changed arg0,", "the fields of Pair", "change the source", "[GEN663]");
    assertThat(ends.get("sameCell"))
        .startsWith("[2, 1]" + REFUSED)
        .contains("changed arg0.cells,", "an array", "[GEN663]");
    assertThat(ends.get("sameSlot")).startsWith("host" + REFUSED).contains("[GEN663]");
    assertThat(ends.get("sameByte")).startsWith("2" + REFUSED).contains("[GEN663]");
    assertThat(ends.get("sameNonce"))
        .startsWith("[n]" + REFUSED)
        .contains(callback("use", "arg0", "java.util.Set"), CHOOSES, "[GEN663]");
    assertThat(ends.get("account"))
        .startsWith("0" + REFUSED)
        .contains(callback("withdraw", "arg0[*]", "Account"), "[GEN663]");
    assertThat(ends.get("skew"))
        .startsWith("false" + REFUSED)
        .contains("changed arg1 ", "final methods of java.util.concurrent.atomic", "[GEN667]");
    assertThat(ends.get("static")).startsWith("1" + REFUSED).contains("G#count", "[GEN663]");
    assertThat(ends.get("callback")).startsWith("7" + REFUSED).contains("G#count", "[GEN666]");
  }

  @Test
  void hostsThreadsNeverSeeOrCauseHalfAChange() throws IOException {
    assertThat(program.same("races")).contains("moved=80 -80 ok", "lost=0 ok");
  }

  @Test
  void callThatWouldWaitForEverIsRefused() throws IOException {
    Map<String, String> ends = run("waits");

    assertThat(ends.get("flag")).startsWith("true" + REFUSED).contains("polls arg0", "[GEN664]");
    String queue = callback("take", "arg0", "java.util.concurrent.BlockingQueue");
    assertThat(ends.get("hostProduces")).startsWith("[job]" + REFUSED).contains(queue, "[GEN664]");
    assertThat(ends.get("callProduces")).startsWith("[job]" + REFUSED).contains(queue, "[GEN665]");
    assertThat(ends.get("waiter"))
        .startsWith("[]" + REFUSED)
        .contains("did not run", callback("use", "arg0", "java.util.Set"), "[GEN665]");
    assertThat(ends).containsEntry("holder", "[n] ok");
  }

  private static String callback(String method, String path, String type) {
    return "<Callback member=\"Worker#%s\" path=\"%s\">%s</Callback>".formatted(method, path, type);
  }

  private static Map<String, String> run(String scenarios) throws IOException {
    Map<String, String> ends = new LinkedHashMap<>();
    for (String line : program.partitioned(scenarios).succeeded().lines().toList()) {
      List<String> parts = List.of(line.split("=", 2));
      ends.put(parts.get(0), parts.get(1));
    }
    return ends;
  }
}
