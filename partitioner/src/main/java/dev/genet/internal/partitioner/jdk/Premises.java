package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.taint.TaintDemand;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The part of a demand that steers the analysis of the JDK from its start.
 *
 * @param conditions those of the shredding rules that ask about the application, and hold
 * @param entering the JDK's types of which some profile permits a value
 * @param uncut the classes and methods whose code a rule keeps, whatever the build would conclude
 * @param resources those of the JDK that rules keep
 * @param taint null without tracking
 */
public record Premises(
    SortedSet<String> conditions,
    SortedSet<String> entering,
    Locales locales,
    SortedSet<Symbol> uncut,
    SortedSet<String> resources,
    @Nullable TaintDemand taint) {

  /** Equal lines give equal results. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    conditions.forEach(condition -> lines.add("if " + condition));
    entering.forEach(type -> lines.add("enters " + type));
    lines.add("locales " + locales);
    uncut.forEach(item -> lines.add(("uncut " + item.owner() + " " + item.signature()).strip()));
    resources.forEach(path -> lines.add("resource " + path));
    if (taint != null) {
      lines.addAll(taint.lines());
    }
    return lines;
  }
}
