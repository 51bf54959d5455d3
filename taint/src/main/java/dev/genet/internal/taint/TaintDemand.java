package dev.genet.internal.taint;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that weaving the JDK and Genet's runtime knows of an application. The tracker is a part of
 * {@code java.base} and has the names of the secrets as constants, so those are here too.
 */
public final class TaintDemand {
  final boolean implicit;
  final Sources sources;

  /** The signatures of the application's native methods that a virtual call may reach. */
  final SortedSet<String> nativeOverrides;

  /** The texts of {@code Settings}, by their fields. Its summaries lack the JDK's. */
  final SortedMap<String, String> settings;

  TaintDemand(
      boolean implicit,
      Sources sources,
      SortedSet<String> nativeOverrides,
      SortedMap<String, String> settings) {
    this.implicit = implicit;
    this.sources = sources;
    this.nativeOverrides = nativeOverrides;
    this.settings = settings;
  }

  /** Equal lines give the same woven library. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("taint " + (implicit ? "implicit" : "explicit") + ", bits " + sources.width());
    sources
        .secretMethods()
        .forEach(rule -> lines.add("secret " + rule + ", label " + sources.labelOf(rule.method())));
    sources.declassifiers().forEach(rule -> lines.add("declassify " + rule));
    nativeOverrides.forEach(signature -> lines.add("native " + signature));
    settings.forEach(
        (field, text) -> lines.add("tracker " + field + " " + StringEscapeUtils.escapeJava(text)));
    return lines;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TaintDemand demand && lines().equals(demand.lines());
  }

  @Override
  public int hashCode() {
    return lines().hashCode();
  }
}
