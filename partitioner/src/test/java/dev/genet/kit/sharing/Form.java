package dev.genet.kit.sharing;

import java.util.List;
import java.util.Map;

/**
 * An entry class, and a use of it whose result is the same under every schedule of the plain
 * program. A dollar sign stands for the name that a program gives the entry class.
 *
 * @param classes those beside the entry class
 * @param use statements of the host, which return the result
 * @param rules those that a user would write before the first build
 * @param right whether Genet must accept it as it is
 * @param changed what a user makes of it where no rule can mend it, or null if one can
 */
record Form(
    String title,
    String members,
    String classes,
    String use,
    List<String> rules,
    boolean right,
    Form changed) {

  /** One that may be refused. */
  static Form of(String title, String members, String use) {
    return new Form(title, members, "", use, List.of(), false, null);
  }

  Form beside(String more) {
    return new Form(title, members, classes + " " + more, use, rules, right, changed);
  }

  Form under(String... given) {
    return new Form(title, members, classes, use, List.of(given), right, changed);
  }

  /** Likewise, with a {@code Callback} rule for each of these types. */
  Form calling(String... types) {
    return under(
        List.of(types).stream()
            .map(type -> "<Callback>" + type + "</Callback>")
            .toArray(String[]::new));
  }

  Form asItIs() {
    return new Form(title, members, classes, use, rules, true, null);
  }

  Form orElse(Form other) {
    return new Form(title, members, classes, use, rules, right, other);
  }

  /** Replaces each word by its text. */
  Form with(Map<String, String> words) {
    return new Form(
        title, fill(members, words), fill(classes, words), fill(use, words), rules, right, changed);
  }

  private static String fill(String text, Map<String, String> words) {
    for (Map.Entry<String, String> word : words.entrySet()) {
      text = text.replace(word.getKey(), word.getValue());
    }
    return text;
  }

  String source(String name) {
    return """
        // %s
        class $ { %s }
        %s
        class $Use { static Object run() throws Exception { %s } }
        """
        .formatted(title, members, classes.strip(), use)
        .replace("$", name);
  }
}
