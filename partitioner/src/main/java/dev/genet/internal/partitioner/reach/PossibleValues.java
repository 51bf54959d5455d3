package dev.genet.internal.partitioner.reach;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * What an expression can be: strings, classes, and new objects of known classes. For an array or a
 * list it is what the elements can be.
 *
 * @param open whether it can also be something that the build does not know
 * @param outlines how the strings among those begin and end, where that is known
 */
public record PossibleValues(Set<Object> known, boolean open, Set<Outline> outlines) {
  static final PossibleValues NONE = new PossibleValues(Set.of(), false);
  public static final PossibleValues UNKNOWN = new PossibleValues(Set.of(), true);

  /** Bounds the product of concatenations. What is beyond it counts as unknown. */
  private static final int MOST = 20_000;

  private static final int MOST_OUTLINES = 200;

  record Instance(Type type) {}

  private PossibleValues(Set<Object> known, boolean open) {
    this(known, open, Set.of());
  }

  static PossibleValues of(Object value) {
    return new PossibleValues(Set.of(value), false);
  }

  static PossibleValues union(Stream<PossibleValues> parts) {
    List<PossibleValues> all = parts.toList();
    if (all.size() == 1) {
      return all.get(0);
    }
    Set<Object> known = new LinkedHashSet<>();
    all.forEach(part -> known.addAll(part.known));
    return new PossibleValues(
        known,
        all.stream().anyMatch(PossibleValues::open),
        atMost(all.stream().flatMap(part -> part.unknownStrings().stream())));
  }

  PossibleValues orUnknown() {
    return new PossibleValues(
        known, true, atMost(Stream.concat(outlines.stream(), Stream.of(Outline.ANY))));
  }

  public <T> List<T> all(Class<T> kind) {
    return known.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  <T> PossibleValues map(Class<T> kind, Function<T, Object> function) {
    List<T> inputs = all(kind);
    return new PossibleValues(
        inputs.stream().map(function).collect(Collectors.toCollection(LinkedHashSet::new)),
        open || inputs.size() < known.size());
  }

  PossibleValues replace(String from, String to) {
    PossibleValues texts = map(String.class, text -> text.replace(from, to));
    return new PossibleValues(
        texts.known,
        texts.open,
        atMost(outlines.stream().map(outline -> outline.replace(from, to))));
  }

  /** Unknown strings, of which each of these strings gives an outline. */
  PossibleValues outlined(Function<String, Outline> function) {
    return new PossibleValues(Set.of(), true, atMost(all(String.class).stream().map(function)));
  }

  PossibleValues concat(PossibleValues tails) {
    if ((long) known.size() * tails.known.size() > MOST) {
      return UNKNOWN.concat(tails);
    }
    List<String> heads = all(String.class);
    PossibleValues joined =
        union(heads.stream().map(head -> tails.map(String.class, tail -> head + tail)));
    List<Outline> partial = new ArrayList<>();
    for (Outline tail : tails.unknownStrings()) {
      ifFew(heads).forEach(head -> partial.add(new Outline(head + tail.prefix(), tail.suffix())));
      unknownStrings().forEach(head -> partial.add(new Outline(head.prefix(), tail.suffix())));
    }
    for (Outline head : unknownStrings()) {
      ifFew(tails.all(String.class))
          .forEach(tail -> partial.add(new Outline(head.prefix(), head.suffix() + tail)));
    }
    return new PossibleValues(
        joined.known, joined.open || open || heads.size() < known.size(), atMost(partial.stream()));
  }

  private static List<String> ifFew(List<String> texts) {
    return texts.size() > MOST_OUTLINES / 2 ? List.of() : texts;
  }

  private Set<Outline> unknownStrings() {
    return open && outlines.isEmpty() ? Set.of(Outline.ANY) : outlines;
  }

  /** Of too many, only those without a prefix stay. */
  private static Set<Outline> atMost(Stream<Outline> outlines) {
    Set<Outline> found = outlines.collect(Collectors.toCollection(LinkedHashSet::new));
    if (found.size() > MOST_OUTLINES) {
      found.removeIf(outline -> !outline.prefix().isEmpty());
    }
    return found.stream().allMatch(Outline::saysNothing) || found.size() > MOST_OUTLINES
        ? Set.of()
        : found;
  }
}
