package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words the refusal of a class at a path. */
final class ProfileRefusal {
  /** A longer path is shown by its ends. */
  static final int MOST_STEPS = 24;

  private static final int MOST_CLASSES = 12;
  private static final int LONGEST_QUOTE = 500;

  private final Profiles.Root root;
  private final String path;
  private final List<String> allowed = new ArrayList<>();

  ProfileRefusal(Types types, Profiles.Root root, Deque<String> steps, Profiles.State state) {
    this.root = root;
    path =
        root.name + (steps.size() > MOST_STEPS ? ".**" + steps.getLast() : String.join("", steps));
    List<String> ofJdk = new ArrayList<>();
    for (int number : state.classes) {
      String name = number == Profiles.ANY_ARRAY ? "arrays" : types.describe(number);
      List<String> group = isOfJdk(name) ? ofJdk : allowed;
      if (!group.contains(name)) {
        group.add(name);
      }
    }
    allowed.sort(null);
    ofJdk.sort(null);
    allowed.addAll(ofJdk);
  }

  private static boolean isOfJdk(String name) {
    return name.startsWith("java.")
        || name.startsWith("javax.")
        || name.startsWith("org.w3c.")
        || name.startsWith("org.xml.");
  }

  Refusal of(Graph graph, int node) {
    int stub =
        graph.typeNumber(node) == Types.UNLISTED ? -1 : graph.types.stubOf(graph.typeNumber(node));
    if (stub >= 0) {
      String[] types = graph.types.boundary.callbacks.stubs.get(stub).types;
      String type = types.length == 0 ? "java.lang.Object" : types[0];
      return of(
          type + " that stays on the host",
          "If the program means to pass it, add "
              + rule("Callback", root.member, path, type)
              + " to genet.xml");
    }
    if (graph.typeNumber(node) != Types.UNLISTED) {
      return of(graph.types.describe(graph.typeNumber(node)), null);
    }
    Cursor untrusted = graph.node(node).data;
    String name = shorten(untrusted.getText());
    String obstacle = untrusted.getOptionalText();
    String callback = untrusted.getOptionalText();
    if (obstacle == null) {
      return of(name, null);
    }
    return of(
        name,
        callback == null
            ? "No rule can permit it: " + shorten(obstacle)
            : "No copy of it can cross: "
                + shorten(obstacle)
                + ". To let it stay on the host, which then chooses what its methods return, add "
                + rule("Callback", root.member, path, shorten(callback))
                + " to genet.xml");
  }

  /** {@code otherRemedy} is for a class that no {@code Allow} rule could let cross. */
  Refusal of(String found, @Nullable String otherRemedy) {
    String remedy =
        otherRemedy != null
            ? otherRemedy
            : "If the program means to pass it, add "
                + rule("Allow", root.member, path, found)
                + " to genet.xml";
    return new Refusal(
        path + " is a " + found + ", but may only be " + choices() + ". " + remedy + " [GEN601]");
  }

  static String rule(String element, String member, String path, String type) {
    return "<"
        + element
        + " member=\""
        + member.replace("<", "&lt;")
        + "\" path=\""
        + path
        + "\">"
        + type
        + "</"
        + element
        + ">";
  }

  private String choices() {
    int more = allowed.size() - MOST_CLASSES;
    if (more > 0) {
      return String.join(", ", allowed.subList(0, MOST_CLASSES))
          + " or one of "
          + more
          + " more in report.json";
    }
    return allowed.isEmpty() ? "null" : String.join(", ", allowed);
  }

  private static String shorten(String untrusted) {
    return untrusted.substring(0, Math.min(untrusted.length(), LONGEST_QUOTE));
  }
}
