package dev.genet.system.project;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The table of {@code layers.txt}, which says what its rows mean. */
final class Layers {
  private static final String PLUMBING =
      "+org.objectweb.asm +com.google.common +org.apache.commons";
  private static final String EVERYWHERE = "+java +org.jspecify.annotations";
  private static final String BACK = "<-";

  private final Map<String, List<String>> rows = new LinkedHashMap<>();

  Layers(String text) {
    for (String row : text.replaceAll("#.*", "").strip().split("\n+(?=\\S)", -1)) {
      String[] sides = row.replace("PLUMBING", PLUMBING).split(":", 2);
      rows.put(packageOf(sides[0]), List.of((EVERYWHERE + sides[1]).split("\\s+", -1)));
    }
  }

  Set<String> packages() {
    return rows.keySet();
  }

  boolean allows(String from, String to) {
    return rows.containsKey(from)
        && (from.equals(to) || rows.get(from).stream().anyMatch(name -> covers(name, to)));
  }

  /** Where a row names a later one, without saying that this is a way back. */
  List<String> unmarkedWaysBack() {
    List<String> order = List.copyOf(packages());
    List<String> found = new ArrayList<>();
    for (int at = 0; at < order.size(); at++) {
      for (String later : order.subList(at + 1, order.size())) {
        if (rows.get(order.get(at)).stream()
            .anyMatch(name -> !name.startsWith(BACK) && covers(name, later))) {
          found.add(order.get(at) + " -> " + later);
        }
      }
    }
    return found;
  }

  private static boolean covers(String name, String target) {
    if (name.startsWith("+")) {
      return (target + '.').startsWith(name.substring(1) + '.');
    }
    return name.endsWith(".*")
        ? (target + '.').startsWith(packageOf(name.replace("*", "")))
        : target.equals(packageOf(name.replace(BACK, "")));
  }

  private static String packageOf(String name) {
    return name.startsWith("dev.genet") ? name : "dev.genet.internal." + name;
  }
}
