package dev.genet.kit.sharing;

import java.util.List;

/** What a callback sees of the arguments and static fields of the call that waits for it. */
final class MidCallForms {
  private static final String WORK =
      "int work(List<Integer> l, $Ear ear) { l.add(1); int heard = ear.hear(l); l.add(2); return heard * 10 + l.size(); }";

  static final List<Form> ALL =
      List.of(
          form("a callback that is given the call's argument", "seen -> seen == l ? 1 : 0"),
          form("a callback that reads the call's argument", "seen -> l.size()"),
          form("a callback that changes the call's argument", "seen -> l.add(3) ? 1 : 0"),
          Form.of(
              "an argument that the enclave also reaches through a stub",
              "List<Integer> kept; void keep(List<Integer> l) { kept = l; } int both(List<Integer> again) { again.add(1); return kept.size(); }",
              "List<Integer> l = new ArrayList<>(); $ e = new $(); e.keep(l); return e.both(l);"),
          Form.of(
                  "a callback that reads a static field which the call has written",
                  "int work($Ear ear) { $S.n = 5; return ear.hear(); }",
                  "return new $().work(() -> $S.n);")
              .beside("interface $Ear { int hear(); } class $S { static int n; }")
              .calling("$Ear")
              .orElse(form("a callback that is given the value", "seen -> seen.get(0)").asItIs()));

  private MidCallForms() {}

  private static Form form(String title, String lambda) {
    return Form.of(
            title,
            WORK,
            "List<Integer> l = new ArrayList<>(); return new $().work(l, "
                + lambda
                + ") + \" \" + l.size();")
        .beside("interface $Ear { int hear(List<Integer> seen); }")
        .calling("$Ear");
  }
}
