package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.plan.Exclusions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All that an application asks of the JDK and of Genet's runtime. The linker reads nothing else of
 * it. Only the tracker's constants name anything of the application, so most edits leave it equal.
 *
 * @param subclasses in the order of their text
 */
public record JdkDemand(
    Premises premises, SortedSet<Root> roots, List<Subclass> subclasses, Exclusions excluded) {
  /** Without what its premises keep anyway. That changes nothing in what the linker makes. */
  public JdkDemand beyond(Baseline baseline) {
    SortedSet<Root> rest = new TreeSet<>(roots);
    rest.removeIf(baseline::has);
    return new JdkDemand(
        premises,
        Collections.unmodifiableSortedSet(rest),
        subclasses.stream()
            .filter(one -> Stream.ofNullable(one.impliedBy()).noneMatch(baseline::has))
            .toList(),
        excluded);
  }

  /** Equal lines give equal results. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(premises.lines());
    roots.forEach(root -> lines.add(root.toString()));
    subclasses.forEach(subclass -> lines.add(subclass.toString()));
    excluded
        .patterns()
        .forEach((item, rule) -> lines.add(rule + " " + item.owner() + " " + item.signature()));
    return lines;
  }

  @Override
  public String toString() {
    return String.join("\n", lines()) + "\n";
  }
}
