package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.config.Named;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The algorithms and charsets of one JDK, by their names. */
public final class Implementations {
  private static final Pattern OAEP = Pattern.compile("OAEPWITH(.+)ANDMGF1PADDING");

  private final List<Implementation> all;
  private final Map<String, List<Implementation>> byName = new HashMap<>();

  Implementations(List<Implementation> all) {
    this.all = List.copyOf(all);
    for (Implementation one : all) {
      for (String name : one.names()) {
        byName.computeIfAbsent(name.toUpperCase(Locale.ROOT), key -> new ArrayList<>()).add(one);
      }
    }
  }

  public List<Implementation> all() {
    return all;
  }

  /** The names, in upper case. */
  Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /** Takes a name in upper case. */
  public List<Implementation> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /**
   * What a string of the code may name, in upper case. A cipher's transformation also names its
   * algorithm, and perhaps a digest.
   */
  public static List<String> namesIn(String text) {
    String name = text.toUpperCase(Locale.ROOT).strip();
    int slash = name.indexOf('/');
    if (slash < 0) {
      return List.of(name);
    }
    Matcher digest = OAEP.matcher(name);
    return List.of(name, name.substring(0, slash).strip(), digest.find() ? digest.group(1) : name);
  }

  /** What a rule for algorithms or charsets keeps. It says {@code *}, {@code Type.*} or a name. */
  public List<Implementation> includedBy(Named rule) {
    String name = rule.name();
    return Stream.concat(
            namesIn(name).stream().flatMap(part -> named(part).stream()),
            all.stream()
                .filter(one -> name.equals(Named.ALL) || name.equalsIgnoreCase(one.type() + ".*")))
        .filter(one -> one.isCharset() == (rule.kind() == Named.Kind.CHARSET))
        .toList();
  }

  /** The standard names of that kind. */
  public List<String> namesOf(Named.Kind kind) {
    return all.stream()
        .map(Implementation::named)
        .filter(named -> named.kind() == kind)
        .map(Named::name)
        .toList();
  }
}
