package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.FieldInfo;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a method, with those that it calls, does with values. */
final class MethodSummary {
  final Set<ValueSource> returns = new LinkedHashSet<>();

  /** What picks a slot, or is compared with a stored hash. */
  final Set<ValueSource> indexes = new LinkedHashSet<>();

  /** What is tested for being equal or the same. */
  final Set<ValueSource> compares = new LinkedHashSet<>();

  final Map<FieldInfo, Set<ValueSource>> stores = new LinkedHashMap<>();

  /** For each array or list, what picks its slots. */
  final Map<FieldInfo, Set<ValueSource>> slots = new LinkedHashMap<>();

  static void add(
      Map<FieldInfo, Set<ValueSource>> sources, FieldInfo field, Set<ValueSource> more) {
    sources.computeIfAbsent(field, key -> new LinkedHashSet<>()).addAll(more);
  }

  Set<ValueSource> storedIn(FieldInfo field) {
    return stores.getOrDefault(field, Set.of());
  }

  /** Also those that went through a field of a helper, such as a builder of hashes. */
  List<ValueSource.Hash> hashesAmong(Set<ValueSource> sources) {
    Stream<ValueSource> throughHelpers =
        fieldsAmong(sources)
            .filter(MethodSummary::isNumber)
            .flatMap(field -> storedIn(field).stream());
    return Stream.concat(sources.stream(), throughHelpers)
        .filter(ValueSource.Hash.class::isInstance)
        .map(ValueSource.Hash.class::cast)
        .distinct()
        .toList();
  }

  static Stream<FieldInfo> fieldsAmong(Set<ValueSource> sources) {
    return sources.stream()
        .filter(ValueSource.Read.class::isInstance)
        .map(source -> ((ValueSource.Read) source).field());
  }

  static boolean isNumber(FieldInfo field) {
    return Set.of("I", "J", "Ljava/lang/Integer;").contains(field.node().desc);
  }
}
