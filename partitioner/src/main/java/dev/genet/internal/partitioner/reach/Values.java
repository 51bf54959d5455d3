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
record Values(Set<Object> known, boolean open) {
  static final Values NONE = new Values(Set.of(), false);
  static final Values UNKNOWN = new Values(Set.of(), true);

  /** Bounds the product of concatenations. What is beyond it counts as unknown. */
  private static final int MOST = 20_000;

  record Instance(Type type) {}

  static Values of(Object value) {
    return new Values(Set.of(value), false);
  }

  static Values union(Stream<Values> parts) {
    List<Values> all = parts.toList();
    if (all.size() == 1) {
      return all.get(0);
    }
    Set<Object> known = new LinkedHashSet<>();
    all.forEach(part -> known.addAll(part.known));
    return new Values(known, all.stream().anyMatch(Values::open));
  }

  Values orUnknown() {
    return new Values(known, true);
  }

  <T> List<T> all(Class<T> kind) {
    return known.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  <T> Values map(Class<T> kind, Function<T, Object> function) {
    List<T> inputs = all(kind);
    return new Values(
        inputs.stream().map(function).collect(Collectors.toCollection(LinkedHashSet::new)),
        open || inputs.size() < known.size());
  }

  Values concat(Values tails) {
    if ((long) known.size() * tails.known.size() > MOST) {
      return UNKNOWN;
    }
    Values joined =
        union(all(String.class).stream().map(head -> tails.map(String.class, tail -> head + tail)));
    return open || all(String.class).size() < known.size() ? joined.orUnknown() : joined;
  }
}
