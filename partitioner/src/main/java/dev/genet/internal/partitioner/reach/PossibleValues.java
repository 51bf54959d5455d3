package dev.genet.internal.partitioner.reach;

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
 */
record PossibleValues(Set<Object> known, boolean open) {
  static final PossibleValues NONE = new PossibleValues(Set.of(), false);
  static final PossibleValues UNKNOWN = new PossibleValues(Set.of(), true);

  /** Bounds the product of concatenations. What is beyond it counts as unknown. */
  private static final int MOST = 20_000;

  record Instance(Type type) {}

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
    return new PossibleValues(known, all.stream().anyMatch(PossibleValues::open));
  }

  PossibleValues orUnknown() {
    return new PossibleValues(known, true);
  }

  <T> List<T> all(Class<T> kind) {
    return known.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  <T> PossibleValues map(Class<T> kind, Function<T, Object> function) {
    List<T> inputs = all(kind);
    return new PossibleValues(
        inputs.stream().map(function).collect(Collectors.toCollection(LinkedHashSet::new)),
        open || inputs.size() < known.size());
  }

  PossibleValues concat(PossibleValues tails) {
    if ((long) known.size() * tails.known.size() > MOST) {
      return UNKNOWN;
    }
    PossibleValues joined =
        union(all(String.class).stream().map(head -> tails.map(String.class, tail -> head + tail)));
    return open || all(String.class).size() < known.size() ? joined.orUnknown() : joined;
  }
}
