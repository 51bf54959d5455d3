package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/** Turns many {@code Include} rules for the classes of one package into a pattern. */
public final class IncludePatterns {
  /** With those that genet.xml has already. */
  public static final int MANY = 4;

  private static final String START = "<Include>";

  private IncludePatterns() {}

  /** {@code index} has the {@link ShreddedKeys#ofPattern} of each package that may get one. */
  public static Set<String> condense(Collection<String> rules, LongPredicate index) {
    List<String> packages = new ArrayList<>();
    for (String rule : rules) {
      packages.add(packageIn(rule));
    }
    Set<String> condensed = new LinkedHashSet<>();
    for (String rule : rules) {
      String name = packageIn(rule);
      int count = Math.min(MANY, Collections.frequency(packages, name));
      condensed.add(
          !name.isEmpty() && index.test(ShreddedKeys.ofPattern(name, count))
              ? START + name + ".*</Include>"
              : rule);
    }
    return condensed;
  }

  private static String packageIn(String rule) {
    int dot = rule.lastIndexOf('.');
    return rule.startsWith(START) && dot > 0 ? rule.substring(START.length(), dot) : "";
  }
}
