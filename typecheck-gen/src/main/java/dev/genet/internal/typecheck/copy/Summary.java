package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.FieldInfo;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a method, with those that it calls, does with values. */
final class Summary {
  final Set<Source> returns = new LinkedHashSet<>();

  /** What picks a slot, or is compared with a stored hash. */
  final Set<Source> indexes = new LinkedHashSet<>();

  /** What is tested for being equal or the same. */
  final Set<Source> compares = new LinkedHashSet<>();

  final Map<FieldInfo, Set<Source>> stores = new LinkedHashMap<>();

  /** For each array or list, what picks its slots. */
  final Map<FieldInfo, Set<Source>> slots = new LinkedHashMap<>();

  static void add(Map<FieldInfo, Set<Source>> sources, FieldInfo field, Set<Source> more) {
    sources.computeIfAbsent(field, key -> new LinkedHashSet<>()).addAll(more);
  }

  Set<Source> storedIn(FieldInfo field) {
    return stores.getOrDefault(field, Set.of());
  }

  /** Also those that went through a field of a helper, such as a builder of hashes. */
  List<Source.Hash> hashesAmong(Set<Source> sources) {
    Stream<Source> throughHelpers =
        fieldsAmong(sources).filter(Summary::isNumber).flatMap(field -> storedIn(field).stream());
    return Stream.concat(sources.stream(), throughHelpers)
        .filter(Source.Hash.class::isInstance)
        .map(Source.Hash.class::cast)
        .distinct()
        .toList();
  }

  static Stream<FieldInfo> fieldsAmong(Set<Source> sources) {
    return sources.stream()
        .filter(Source.Read.class::isInstance)
        .map(source -> ((Source.Read) source).field());
  }

  static boolean isNumber(FieldInfo field) {
    return Set.of("I", "J", "Ljava/lang/Integer;").contains(field.node().desc);
  }
}
