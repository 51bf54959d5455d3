package dev.genet.internal.model;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** Returns " Did you mean X?", or nothing if no candidate is near. */
  public static String suggest(String typed, Collection<String> candidates) {
    int tolerance = Math.max(2, lastPart(typed).length() / 3);
    return candidates.stream()
        .map(candidate -> Map.entry(candidate, distance(typed, candidate, tolerance)))
        .filter(scored -> scored.getValue() >= 0)
        .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(scored -> " Did you mean " + scored.getKey() + "?")
        .orElse("");
  }

  /** Negative if it is too far. The right name in the wrong package is as far as is tolerated. */
  private static int distance(String typed, String candidate, int tolerance) {
    LevenshteinDistance edits = new LevenshteinDistance(tolerance);
    String from = typed.toLowerCase(Locale.ROOT).replace('$', '.');
    String to = candidate.toLowerCase(Locale.ROOT).replace('$', '.');
    int whole = edits.apply(from, to);
    if (whole >= 0) {
      return whole;
    }
    int simple = edits.apply(lastPart(from), lastPart(to));
    return simple == 0 || (simple == 1 && lastPart(from).length() > 3) ? tolerance + simple : -1;
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
