package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a call's input while the enclave calls back. */
class MidCallTest {
  private static final String COMMON =
      """
      import java.util.*; import java.util.function.*; import java.util.concurrent.atomic.*;
      class Tag { String text; Tag(String text) { this.text = text; } public String toString() { return text; } }
      class Item { int n; int m; boolean busy; Tag tag; List<String> log = new ArrayList<>(); AtomicInteger hits = new AtomicInteger(); int[] cells = new int[2];
        public String toString() { return n + "/" + m + busy + tag + log + hits + Arrays.toString(cells); } }
      interface Visitor { void visit(Item item); }
      interface Source { Item get(); }
      """;

  @TempDir Path scratch;

  @Test
  void callbackGetsTheHostsOwnObjectsAndBothSidesSeeEachOthersChanges() throws IOException {
    String out =
        program(
                """
                enum Kind { A, B }
                final class Key { final Kind kind; private final int hash; Key(Kind kind) { this.kind = kind; hash = kind.hashCode(); }
                  public int hashCode() { return hash; } public boolean equals(Object o) { return o instanceof Key k && k.hash == hash && k.kind == kind; } }
                record Row(Set<Key> keys, Item item, Map<Kind, List<Integer>> marks, Box box) {}
                interface Rows { void see(Row row, List<Item> view); }
                class Job { volatile boolean done; int steps; }
                interface Step { void take(Job job); }
                class Box {
                  Item current;
                  int each(List<Item> items, Visitor v) {
                    int sum = 0;
                    for (Item i : items) { i.n++; i.busy = true; i.log.add("in"); i.hits.incrementAndGet(); i.cells[0]++; v.visit(i); i.busy = false; sum += i.m + i.log.size(); i.n *= 2; i.hits.incrementAndGet(); }
                    return sum;
                  }
                  void tag(Item i, Visitor v) { i.tag = new Tag("a"); v.visit(i); i.tag.text += "b"; v.visit(i); i.tag.text += "c"; }
                  void retag(Item i, Visitor v) { v.visit(i); i.tag.text += "!"; }
                  int pick(List<Item> items, Source s) { Item got = s.get(); for (int k = 0; k < items.size(); k++) if (items.get(k) == got) return k; return -1; }
                  void with(Item i, Visitor v) { current = i; try { v.visit(i); } finally { current = null; } }
                  Item current() { return current; }
                  void rows(Row row, List<Item> view, Rows r) { row.marks().get(Kind.A).add(row.keys().contains(new Key(Kind.B)) ? 1 : 0); view.add(new Item()); r.see(row, view); row.marks().put(Kind.B, new ArrayList<>()); r.see(row, view); }
                  int run(Job job, Step s) { while (!job.done) s.take(job); return job.steps; }
                  void fail(Item i, Visitor v) { i.n = 1; v.visit(i); i.m = 2; throw new IllegalStateException("late"); }
                }
                public class Main {
                  static List<Item> items(int n) { List<Item> l = new ArrayList<>(); while (l.size() < n) l.add(new Item()); return l; }
                  public static void main(String[] a) {
                    Box box = new Box();
                    List<Item> items = items(3);
                    Set<Item> selected = new HashSet<>();
                    System.out.println(box.each(items, i -> { selected.add(i); i.m = i.n + items.indexOf(i); i.n += 10; i.log.add("cb"); i.hits.addAndGet(5); i.cells[1] = i.cells[0]; }));
                    System.out.println(selected.containsAll(items) + " " + items + selected.iterator().next().n);
                    Item one = new Item(); List<Tag> tags = new ArrayList<>();
                    box.tag(one, i -> { tags.add(i.tag); System.out.println((i == one) + " " + one.tag); });
                    System.out.println((tags.get(0) == tags.get(1)) + " " + (tags.get(0) == one.tag) + one.tag);
                    Item two = new Item(); Tag own = new Tag("own");
                    box.retag(two, i -> i.tag = own);
                    System.out.println((two.tag == own) + " " + own);
                    List<Item> some = items(3);
                    System.out.println("picked " + box.pick(some, () -> some.get(1)) + box.pick(some, Item::new));
                    Item three = new Item();
                    box.with(three, i -> System.out.println("nested " + (box.current() == three)));
                    Item four = new Item();
                    box.with(four, i -> new Box().tag(i, j -> System.out.println("deep " + (j == four) + j.tag)));
                    System.out.println(four);
                    List<Item> whole = items(3); List<Item> view = whole.subList(0, 1);
                    Row row = new Row(new HashSet<>(Set.of(new Key(Kind.B))), new Item(), new HashMap<>(Map.of(Kind.A, new ArrayList<>())), box);
                    box.rows(row, view, (r, v) -> System.out.println((r == row) + " " + (v == view) + new TreeMap<>(r.marks()) + v.size() + r.keys().contains(new Key(Kind.B))));
                    System.out.println(whole.size() + " " + new TreeMap<>(row.marks()));
                    System.out.println(box.run(new Job(), job -> job.done = ++job.steps == 500));
                    Item five = new Item();
                    try { box.fail(five, i -> i.n++); } catch (IllegalStateException e) { System.out.println(five); }
                    List<Item> many = items(5000); int[] next = {0};
                    box.each(many, i -> { if (i == many.get(next[0])) next[0]++; });
                    System.out.println("many " + next[0]);
                  }
                }
                """,
                "<Callback>Rows</Callback>",
                "<Allow member='Visitor#visit' path='arg0'>Item</Allow>",
                "<Callback>Step</Callback>")
            .same();

    assertThat(out).contains("picked 1-1", "nested true", "deep trueab", "many 5000");
  }

  @Test
  void whatBothSidesChangeIsMergedOrRefused() throws IOException {
    List<String> ends =
        program(
                """
                class Box {
                  Item own;
                  String lend(Visitor v) { own = new Item(); v.visit(own); return own.n + "/" + own.m; }
                  void bump() { own.n++; }
                  String twice(Item i, Runnable r, Visitor v) { r.run(); i.n = 7; try { v.visit(i); return ""; } catch (RuntimeException e) { i.n = 0; return e.getMessage(); } }
                  int ask(Item i, Source s) { return s.get().n; }
                }
                public class Main {
                  static void show(Supplier<Object> s) { try { System.out.println(s.get()); } catch (RuntimeException e) { System.out.println(e); } }
                  public static void main(String[] a) {
                    Box box = new Box();
                    show(() -> box.lend(i -> { box.bump(); i.m++; }));
                    show(() -> box.lend(i -> { box.bump(); i.n++; }));
                    Item x = new Item(), y = new Item();
                    show(() -> box.twice(x, () -> x.n = 3, i -> {}));
                    show(() -> box.ask(y, () -> { y.n = 3; return y; }));
                  }
                }
                """,
                "<Callback>java.lang.Runnable</Callback>",
                "<Separate>Box#lend</Separate>",
                "<Separate>Box#ask</Separate>")
            .partitioned()
            .succeeded()
            .lines()
            .toList();

    assertThat(ends.get(0)).isEqualTo("1/1");
    assertThat(ends.get(1)).contains("changed a Item", "[GEN686]");
    assertThat(ends.get(2)).contains("copy of a Item", "[GEN669]");
    assertThat(ends.get(3)).contains("returns a Item", "[GEN688]");
  }

  @Test
  void hostCannotReturnAnInputThatNowHoldsWhatTheAnswerMayNotHave() throws IOException {
    String honest =
        "class Giver implements Supplier<Cell> { Cell held; public Cell get() { return new Cell(); } }";
    String imports = "import java.util.function.*; ";
    Project project =
        Project.of(
            imports
                + """
                class Key {}
                class Cell { Object value; }
                class Box { static boolean run(Cell cell, Supplier<Cell> s) { cell.value = new Key(); try { return s.get().value != null; } finally { cell.value = null; } } }
                public class Main { public static void main(String[] a) {
                  Giver giver = new Giver(); giver.held = new Cell();
                  try { System.out.println(Box.run(giver.held, giver)); } catch (RuntimeException e) { System.out.println(e); }
                } }
                """,
            imports + honest);
    Loopback program =
        new Loopback(scratch, project, "Box", "<Callback>java.util.function.Supplier</Callback>");
    project.compile(List.of(), imports + honest.replace("return new Cell()", "return held"));

    assertThat(program.partitioned().succeeded()).contains("holds a Key", "[GEN687]");
  }

  private Loopback program(String source, String... more) throws IOException {
    Stream<String> rules =
        Stream.of("Box", "<Callback>Visitor</Callback>", "<Callback>Source</Callback>");
    return new Loopback(
        scratch,
        Project.of(COMMON + source),
        Stream.concat(rules, Stream.of(more)).toArray(String[]::new));
  }
}
