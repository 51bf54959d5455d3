package dev.genet.internal.partitioner.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Shows each entry method's input rules as a tree of paths. */
final class RuleTrees {
  private static final Pattern LAST_STEP = Pattern.compile("(\\.[^.\\[]*|\\[[^\\[]*)$");
  private static final int MOST_ROWS_OPEN = 25;

  /** The rules of one member by their path, and the paths one step below each. */
  private final Map<String, List<Report.InputRule>> rules = new LinkedHashMap<>();

  private final Map<String, Set<String>> below = new HashMap<>();
  private final Html page;

  private RuleTrees(Html page) {
    this.page = page;
  }

  static void draw(Html page, List<Report.InputRule> all) {
    all.stream()
        .collect(
            Collectors.groupingBy(
                Report.InputRule::member, LinkedHashMap::new, Collectors.toList()))
        .forEach((member, rules) -> new RuleTrees(page).draw(member, rules));
  }

  private void draw(String member, List<Report.InputRule> ofMember) {
    for (Report.InputRule rule : ofMember) {
      rules.computeIfAbsent(rule.path(), key -> new ArrayList<>()).add(rule);
      below.computeIfAbsent(parentOf(rule.path()), key -> new LinkedHashSet<>()).add(rule.path());
    }
    boolean widened = ofMember.stream().anyMatch(rule -> rule.widened() != null);
    page.add(
            ofMember.size() <= MOST_ROWS_OPEN
                ? "<details class=input open>"
                : "<details class=input>")
        .add("<summary><code>{}</code>", member)
        .add(widened ? " <em>widened</em></summary>\n" : "</summary>\n");
    drawBelow("");
    page.add("</details>\n");
  }

  private void drawBelow(String parent) {
    page.add("<ul>");
    for (String path : below.getOrDefault(parent, Set.of())) {
      page.add("<li><code title=\"{}\">{}</code>", path, path.substring(parent.length()));
      rules.getOrDefault(path, List.of()).forEach(this::drawRule);
      if (below.containsKey(path)) {
        drawBelow(path);
      }
      page.add("</li>\n");
    }
    page.add("</ul>");
  }

  private void drawRule(Report.InputRule rule) {
    List<String> allowed = rule.allowed();
    List<String> holders = rule.in();
    page.add(
        "<div>{}",
        allowed == null ? "" : allowed.isEmpty() ? "only null" : String.join(", ", allowed));
    if (holders != null) {
      page.add(" <small>in {}</small>", String.join(", ", holders));
    }
    Optional.ofNullable(rule.sameAs())
        .ifPresent(path -> page.add(" <small>here and below as at {}</small>", path));
    Optional.ofNullable(rule.widened())
        .ifPresent(reason -> page.add(" <em>widened: {}</em>", reason));
    page.add("</div>");
  }

  private static String parentOf(String path) {
    Matcher step = LAST_STEP.matcher(path);
    return step.find() ? path.substring(0, step.start()) : "";
  }
}
