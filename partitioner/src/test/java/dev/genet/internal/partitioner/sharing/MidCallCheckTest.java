package dev.genet.internal.partitioner.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each case is a line: its name, the members of an entry class, the host's code, and any error. */
class MidCallCheckTest {
  private static final String COMMON =
      """
      import java.util.*;
      class Item { int n; int m; }
      interface Visitor { void visit(Item item); }
      interface Source { Item get(); }
      interface Tick { void tick(); }
      class G { static int count; }
      """;

  private static final String RIGHT =
      """
      OtherField | int run(Item i, Tick t) { i.n++; t.tick(); return i.n; } | Item x = new Item(); new $().run(x, () -> System.out.println(x.m++));
      ChangedLater | void run(Item i, Tick t) { t.tick(); i.n++; } | Item x = new Item(); for (int k = 0; k < 2; k++) new $().run(x, () -> System.out.println(x.n));
      Passed | void run(Item i, Visitor v) { i.n++; v.visit(i); } | Item x = new Item(); new $().run(x, i -> System.out.println(x.n + " " + (i == x)));
      EachPassed | void run(List<Item> l, Visitor v) { for (Item i : l) { i.n++; v.visit(i); } } | List<Item> l = new ArrayList<>(); l.add(new Item()); new $().run(l, i -> System.out.println(l.get(0).n + i.m++));
      Collected | void run(Item i, Visitor v) { v.visit(i); i.n++; } | List<Item> got = new ArrayList<>(); new $().run(new Item(), i -> got.add(i)); System.out.println(got.get(0).n);
      PassedOn | int run(Item i, Visitor v) { i.n++; v.visit(i); return i.n; } void touch(Item i) { i.n *= 2; } | $ b = new $(); b.run(new Item(), i -> b.touch(i));
      Returned | boolean run(Item i, Source s) { return s.get() == i; } | Item x = new Item(); new $().run(x, () -> x);
      Twice | boolean run(Source s) { return s.get() == s.get(); } | Item x = new Item(); new $().run(() -> x);
      Fresh | boolean run(Source s) { return s.get() == s.get(); } | new $().run(() -> new Item());
      """;

  private static final String WRONG =
      """
      Reads | void run(Item i, Tick t) { i.n++; t.tick(); } | Item x = new Item(); new $().run(x, () -> System.out.println(x.n)); | the enclave changes Item#n.*pass arg0 to it.*GEN230
      Writes | int run(Item i, Tick t) { t.tick(); return i.n; } | Item x = new Item(); new $().run(x, () -> x.n = 1); | the host changes Item#n.*GEN230
      Grows | void run(List<String> out, Tick t) { out.add(""); t.tick(); } | List<String> l = new ArrayList<>(); new $().run(l, () -> System.out.println(l.size())); | <Callback member="$#run" path="arg0">java.util.List</Callback>.*GEN230
      AllFirst | void run(List<Item> l, Visitor v) { for (Item i : l) i.n++; for (Item i : l) v.visit(i); } | List<Item> l = new ArrayList<>(); l.add(new Item()); new $().run(l, i -> System.out.println(l.get(0).n)); | GEN230
      Static | void run(Tick t) { G.count++; t.tick(); } | new $().run(() -> System.out.println(G.count)); | G#count.*A shared static does not cross.*GEN230
      Nested | void run(Item i, Tick t) { i.n++; t.tick(); } int get(Item i) { return i.n; } | Item x = new Item(); $ b = new $(); b.run(x, () -> b.get(x)); | GEN230
      Lent | Item own; void run(Visitor v) { own = new Item(); v.visit(own); } int get() { return own.n; } | $ b = new $(); b.run(i -> { i.n = 1; b.get(); }); | crosses only when it begins and ends.*GEN230
      Across | Item last; void load(Source s) { last = s.get(); } boolean is(Source s) { return s.get() == last; } | Item x = new Item(); $ b = new $(); b.load(() -> x); b.is(() -> x); | GEN231
      Again | Item now; void run(Item i, Visitor v) { now = i; v.visit(i); now = null; } boolean is(Item i) { return i == now; } | $ b = new $(); b.run(new Item(), i -> b.is(i)); | GEN231
      Elsewhere | void run(Item i, Visitor v) throws Exception { Thread t = new Thread(() -> v.visit(i)); t.start(); t.join(); } | Item x = new Item(); new $().run(x, i -> System.out.println(i == x)); | GEN231
      Changed | void run(Source s) { s.get().n++; } | Item x = new Item(); new $().run(() -> x); System.out.println(x.n); | GEN216
      """;

  @Test
  void whatACallbackBringsUpToDateIsNotRefused() {
    assertThat(Plans.warnings(Plans.of(program(RIGHT), rules(RIGHT)))).doesNotContain("GEN301");
  }

  @Test
  void eachOtherFaultIsRefused() {
    List<String> errors = Plans.refusal(program(WRONG), rules(WRONG)).lines().toList();

    assertThat(cases(WRONG))
        .allSatisfy(
            one ->
                assertThat(errors)
                    .filteredOn(error -> error.matches("error: " + one[0] + "(Host)?#.*"))
                    .as(one[0])
                    .anyMatch(error -> error.matches(".*" + one[3].replace("$", one[0]) + ".*")));
  }

  private static List<String[]> cases(String table) {
    return table.lines().map(line -> line.split(" \\| ")).toList();
  }

  private static Project program(String table) {
    StringBuilder source = new StringBuilder(COMMON);
    StringBuilder calls = new StringBuilder();
    for (String[] one : cases(table)) {
      source.append(
          "class $ { %s } class $Host { static void run() throws Exception { %s } }\n"
              .formatted(one[1], one[2])
              .replace("$", one[0]));
      calls.append(one[0]).append("Host.run();");
    }
    return Project.of(
        source.toString(),
        "class Main { public static void main(String[] args) throws Exception {" + calls + "} }");
  }

  private static String[] rules(String table) {
    return Stream.of(
            cases(table).stream().map(one -> one[0]),
            Stream.of("Visitor", "Source", "Tick").map("<Callback>%s</Callback>"::formatted),
            Stream.of("<SharedStatic>G#count</SharedStatic>"))
        .flatMap(some -> some)
        .toArray(String[]::new);
  }
}
