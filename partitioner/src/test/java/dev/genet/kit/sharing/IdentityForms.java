package dev.genet.kit.sharing;

import java.util.List;

/** Programs that know an object again, from one call to the next, by its identity alone. */
final class IdentityForms {
  private static final String TOKEN =
      "class $Token { private int uses; void use() { uses++; } int uses() { return uses; } }";

  static final List<Form> ALL =
      List.of(
          form(
              "a token that the enclave gives out and takes back",
              "Set<$Token> open = new HashSet<>(); $Token open() { $Token t = new $Token(); open.add(t); return t; } boolean close($Token t) { return open.remove(t); }",
              "$ e = new $(); $Token t = e.open(); return e.close(t) + \" \" + e.close(t);"),
          form(
              "a token that is the key of a map",
              "Map<$Token, String> names = new HashMap<>(); $Token open(String s) { $Token t = new $Token(); names.put(t, s); return t; } String name($Token t) { return names.get(t); }",
              "$ e = new $(); return e.name(e.open(\"a\"));"),
          form(
              "a token that is compared with the one that was given out",
              "$Token owner; $Token lock() { return owner = new $Token(); } boolean unlock($Token t) { return t == owner; }",
              "$ e = new $(); return e.unlock(e.lock());"),
          form(
              "a token that is used through the enclave",
              "List<$Token> all = new ArrayList<>(); $Token open() { $Token t = new $Token(); all.add(t); return t; } void use($Token t) { t.use(); } int uses() { return all.get(0).uses(); }",
              "$ e = new $(); e.use(e.open()); return e.uses();"),
          form(
              "an object of the host that is added and removed",
              "List<$Token> all = new ArrayList<>(); void add($Token t) { all.add(t); } boolean remove($Token t) { return all.remove(t); }",
              "$ e = new $(); $Token t = new $Token(); e.add(t); return e.remove(t);"),
          form(
              "an object of the host that is passed twice in a loop",
              "Set<$Token> seen = new HashSet<>(); boolean first($Token t) { return seen.add(t); }",
              "$ e = new $(); $Token t = new $Token(); String all = \"\"; for (int i = 0; i < 2; i++) all += e.first(t); return all;"),
          form(
              "an object of the host that comes back in a later call",
              "$Token kept; void put($Token t) { kept = t; } $Token get() { return kept; }",
              "$ e = new $(); $Token t = new $Token(); e.put(t); return e.get() == t;"),
          form(
              "an object of the enclave that the host gets twice",
              "$Token own = new $Token(); $Token get() { return own; }",
              "$ e = new $(); return e.get() == e.get();"),
          form(
              "an object of the enclave that the host looks for in a list",
              "List<$Token> all = List.of(new $Token(), new $Token()); List<$Token> all() { return new ArrayList<>(all); } $Token last() { return all.get(1); }",
              "$ e = new $(); return e.all().indexOf(e.last());"),
          form(
                  "new objects of the host that the enclave collects",
                  "Set<$Token> all = new HashSet<>(); int add($Token t) { all.add(t); return all.size(); }",
                  "$ e = new $(); int n = e.add(new $Token()); for (int i = 0; i < 2; i++) n += e.add(new $Token()); return n;")
              .asItIs(),
          form(
                  "objects of the host that the enclave keeps by their names",
                  "Map<String, $Token> all = new HashMap<>(); void put(String s, $Token t) { all.put(s, t); } int uses(String s) { return all.get(s).uses(); }",
                  "$ e = new $(); $Token t = new $Token(); e.put(\"a\", t); e.put(\"b\", t); return e.uses(\"a\");")
              .asItIs(),
          form(
                  "objects that are looked for within one call",
                  "int find(List<$Token> all, $Token t) { return all.indexOf(t); }",
                  "List<$Token> l = List.of(new $Token(), new $Token()); $ e = new $(); return e.find(l, l.get(1)) + \" \" + e.find(l, l.get(0));")
              .asItIs(),
          Form.of(
                  "a record that the enclave gives out and takes back",
                  "Set<$Id> open = new HashSet<>(); $Id open() { $Id t = new $Id(open.size()); open.add(t); return t; } boolean close($Id t) { return open.remove(t); }",
                  "$ e = new $(); return e.close(e.open());")
              .beside("record $Id(int n) {}")
              .asItIs());

  private IdentityForms() {}

  private static Form form(String title, String members, String use) {
    return Form.of(title, members, use).beside(TOKEN);
  }
}
