package dev.genet.internal.partitioner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.wire.Effect;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** One program has an entry method for each case, whose name says what it does to its arguments. */
class EntryEffectsTest {
  private static final String VAULT =
      """
      import java.nio.ByteBuffer;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      import java.util.stream.*;
      class Item {
        int price; String name; volatile boolean stop; List<Item> parts; Item next; byte[] data;
        int price() { return price; }
        List<Item> parts() { return parts; }
        boolean stopped() { return stop; }
        public String toString() { return name + price; }
      }
      class Loud { int shown; public String toString() { return "" + shown++; } }
      class Key { int hash; public int hashCode() { return ++hash; } }
      record Pair(Item item, String name) {}
      class Reader { byte[] data; int at; Reader(byte[] data) { this.data = data; }
        int next() { return data[at++]; } void erase() { data[at] = 0; } }
      interface Step { void on(Item item); }
      class Raise implements Step { public void on(Item item) { item.price++; } }
      class Failure extends RuntimeException { Item item; Failure(Item item) { this.item = item; } }
      class Counting extends AbstractList<String> { int gets;
        public String get(int i) { gets++; return ""; } public int size() { return 1; } }
      class Vault {
        javax.crypto.Mac mac; Item held; Vault self = this; Step step = new Raise();
        Set<String> names = new HashSet<>(); Runnable later;
        static <T> T checked(T value) { return value; }

        int readsGetter(Item item) { return checked(item).price() + item.parts().size(); }
        int readsEach(ArrayList<Item> items) { int sum = 0; for (Item item : items) sum += item.price(); return sum; }
        byte[] readsMac(byte[] data) { mac.update(data); return mac.doFinal(data); }
        String readsText(Item item, char[] more) { return new StringBuilder().append(item).append(more) + "" + item; }
        int readsThroughHelper(byte[] data) { return new Reader(data).next() + ByteBuffer.wrap(data).getInt(); }
        int readsEntries(Map<String, Item> map) { int sum = map.get("a").price; for (var e : map.entrySet()) sum += e.getValue().price; return sum; }
        Object readsStream(ArrayList<Item> items) { return items.stream().filter(i -> i.price > 1).map(Item::price).collect(Collectors.toList()); }
        void readsStrings(Set<String> more) { names.addAll(more); }
        Item readsAndReturns(Item item) { return item.next; }
        int readsRecord(Pair pair) { return pair.toString().length() + pair.item().price; }
        void readsCopy(byte[] data) { byte[] own = data.clone(); own[0] = 1; System.arraycopy(data, 0, own, 0, 1); Arrays.sort(Arrays.copyOf(data, 2)); }
        int readsChain(Item item) { return item == null ? 0 : item.price + readsChain(item.next); }
        boolean readsFlagsOnce(ArrayList<Item> items) { for (Item item : items) if (item.stop) return true; return false; }

        void writesField(Item item) { checked(item).next.next.price = 1; }
        void writesElement(Item item) { for (Item part : item.parts()) part.data[0] = 1; }
        void writesThroughHelper(byte[] data) { new Reader(data).erase(); }
        void writesThroughBuffer(byte[] data) { ByteBuffer.wrap(data).putInt(1); }
        void writesThroughBacking(byte[] data) { ByteBuffer.wrap(data).array()[0] = 1; }
        int writesPosition(ByteBuffer data) { return data.getInt(); }
        void writesPositionInMac(ByteBuffer data) { mac.update(data); }
        void writesThroughHeap(Item item) { held = item; self.held.price++; }
        void writesThroughCopy(ArrayList<Item> items) { new ArrayList<>(items).get(0).price++; }
        void writesThroughArray(Item[] items) { items.clone()[0].price++; }
        void writesThroughIterator(Map<String, Item> map) { map.entrySet().iterator().remove(); }
        void writesThroughEntry(Map<String, String> map) { for (var e : map.entrySet()) e.setValue(""); }
        void writesThroughView(String[] names) { Arrays.asList(names).set(0, ""); }
        void writesThroughCheckedView(ArrayList<String> names) { Collections.checkedList(names, String.class).clear(); }
        void writesInLambda(ArrayList<Item> items) { items.stream().map(i -> i.next).forEach(i -> i.price++); }
        void writesCaptured(Item item) { "ab".chars().forEach(c -> item.price++); }
        void writesInEachOfValues(Item item) { Stream.of("a").map(s -> (CharSequence) s).forEach(s -> s.chars().forEach(c -> item.price++)); }
        void writesByReference(ArrayList<String> out) { names.forEach(out::add); }
        void writesByDispatch(Item item) { step.on(item); }
        void writesWhenCaught(Item item) { try { throw new Failure(item); } catch (Failure e) { e.item.price++; } }
        void writesByReflection(Item item) throws Exception { Item.class.getDeclaredField("price").set(item, 1); }
        native void writesNatively(byte[] data);
        String writesWhenPrinted(Loud loud) { return "" + List.of(loud); }
        boolean writesWhenHashed(Key key) { return names.contains(key); }
        int writesWhenIterated(Counting list) { return new ArrayList<>(list).size(); }
        void writesOutput(byte[] out) throws Exception { mac.doFinal(out, 0); }
        void writesLater(Item item) { later = () -> item.price++; }
        void writesOnThread(Item item) { new Thread(() -> item.price++).start(); }
        void writesPolluted(ArrayList<String> names) { ((Item) (Object) ((List<?>) names).get(0)).price++; }
        void writesAliased(Item a, Item b) { a.next = b; }

        void pollsFlag(AtomicBoolean stop) { for (int i = 0; i < 9; i++) { if (stop.get()) return; } }
        void pollsVolatile(Item item) { while (!item.stopped()) {} }
        Object pollsQueue(BlockingQueue<String> queue) throws Exception { return queue.take(); }
      }
      """;

  private static final String MAIN =
      """
      class Main { public static void main(String[] args) {
        Vault v = new Vault(); Item item = new Item(); item.next = item; item.parts = new java.util.ArrayList<>();
        item.parts.add(item); v.readsRecord(new Pair(item, ""));
        new Loud(); new Key(); new Counting();
      } }
      """;

  /** Without the receiver. */
  private static Map<String, List<Set<Effect>>> effectsIn(Plan plan) {
    Map<String, List<Set<Effect>>> effects = new TreeMap<>();
    Schema schema = plan.boundary();
    for (int i = 0; i < schema.entryMethods().size(); i++) {
      List<Set<Effect>> roots = schema.effects().get(i);
      effects.put(schema.entryMethods().get(i).method().name(), roots.stream().skip(1).toList());
    }
    return effects;
  }

  @Test
  void readersAreFreeOfWritesAndNoWriteIsMissed() {
    Plan plan = Plans.of(Project.of(VAULT, MAIN), "Vault", "<Include>Vault</Include>");
    Map<String, List<Set<Effect>>> effects = effectsIn(plan);
    Map<String, Set<Effect>> wrong = new TreeMap<>();
    effects.forEach(
        (name, roots) -> {
          for (Set<Effect> root : roots) {
            if ((name.startsWith("reads") && !root.equals(Set.of(Effect.READS)))
                || (name.startsWith("writes")
                    && (!root.contains(Effect.WRITES) || root.contains(Effect.POLLS)))
                || (name.startsWith("polls") && !root.contains(Effect.POLLS))) {
              wrong.put(name, root);
            }
          }
        });

    assertThat(effects).containsKeys("readsGetter", "writesField", "pollsFlag");
    assertThat(wrong).isEmpty();
    assertThat(plan.toString())
        .contains(
            "entry-method Vault#pollsFlag(java.util.concurrent.atomic.AtomicBoolean)\n  reads, polls arg0\n");
  }

  @Test
  void aSharedStaticHasTheEffectsOfTheCodeThatAMethodLeadsTo() {
    Project project =
        Project.of(
            """
            import java.util.*;
            class Options { static int level; static volatile boolean stop; static List<String> seen = new ArrayList<>();
              static int level() { return level; } static void raise() { level++; } }
            class Vault {
              int get() { return Options.level() + Options.seen.size(); }
              void raise() { Options.raise(); }
              void note() { List.of("a").forEach(name -> Options.seen.add(name)); }
              void spin() { while (!Options.stop) {} }
            }
            class Main { public static void main(String[] args) { Vault v = new Vault(); v.get(); v.raise(); v.note(); v.spin(); } }
            """);

    Map<String, List<Set<Effect>>> effects =
        effectsIn(
            Plans.of(
                project,
                "Vault",
                "<SharedStatic>Options#level</SharedStatic>",
                "<SharedStatic>Options#seen</SharedStatic>",
                "<SharedStatic>Options#stop</SharedStatic>"));

    assertThat(effects.get("get")).hasToString("[[READS], [READS], []]");
    assertThat(effects.get("raise")).hasToString("[[READS, WRITES], [], []]");
    assertThat(effects.get("note")).hasToString("[[], [READS, WRITES], []]");
    assertThat(effects.get("spin")).hasToString("[[], [], [READS, POLLS]]");
  }
}
