package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Side;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static fields that the enclave's initializers make from its own value of another, where
 * the program goes on with the host's value of that other one.
 */
final class DerivedStaticsCheck {
  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Remedies remedies;
  private final VaryingValues varying;
  private final Diagnostics diagnostics;
  private final List<FieldInfo> shared;
  private final Map<FieldInfo, List<FieldInfo>> origins = new HashMap<>();
  private final Map<FieldInfo, Set<HeapObject>> outdated = new HashMap<>();

  DerivedStaticsCheck(
      ProgramAnalysis analysis,
      Accesses accesses,
      Remedies remedies,
      VaryingValues varying,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.remedies = remedies;
    this.varying = varying;
    this.diagnostics = diagnostics;
    shared = analysis.configuration.boundary().sharedStatics();
  }

  /** Each side's fields come with a use that is in no initializer. */
  void run(Map<FieldInfo, Access> onHost, Map<FieldInfo, Access> inEnclave) {
    inEnclave.forEach(
        (field, use) -> {
          String cause = relativeOf(field, onHost.keySet());
          cause = cause != null ? cause : aliasOf(field);
          if (cause != null) {
            diagnostics.error(
                accesses.placeOf(use),
                "the enclave uses its own static field "
                    + field
                    + ", which "
                    + cause
                    + ". "
                    + remedies.forStatic(field)
                    + " [GEN222]");
          }
        });
  }

  private @Nullable String relativeOf(FieldInfo field, Set<FieldInfo> onHost) {
    List<FieldInfo> own = originsOf(field);
    if (own.isEmpty()) {
      return null;
    }
    return Stream.concat(shared.stream(), onHost.stream())
        .filter(other -> !other.equals(field) && !Collections.disjoint(own, originsOf(other)))
        .findFirst()
        .map(
            other ->
                "depends on the same chance, time or setting as "
                    + other
                    + ", and the program uses the host's value of that")
        .orElse(null);
  }

  private List<FieldInfo> originsOf(FieldInfo field) {
    return origins.computeIfAbsent(
        field,
        key -> varying.originsOf(field).stream().filter(one -> !remedies.isSeparate(one)).toList());
  }

  private @Nullable String aliasOf(FieldInfo field) {
    for (FieldInfo other : shared) {
      Set<HeapObject> stale = outdated.computeIfAbsent(other, this::outdatedIn);
      if (!stale.isEmpty() && !Collections.disjoint(stale, contentsOf(field, Side.ENCLAVE))) {
        return "holds an object that the shared field "
            + other
            + " had before the host's took its place, and the program changes that object";
      }
    }
    return null;
  }

  /** What the enclave's initializers put into a shared field, if it or its twin changes later. */
  private Set<HeapObject> outdatedIn(FieldInfo field) {
    Set<Object> changed =
        Stream.of(Side.values())
            .flatMap(side -> contentsOf(field, side).stream())
            .filter(this::changesLater)
            .map(StaticsCheck::originOf)
            .collect(Collectors.toSet());
    Set<HeapObject> own = new HashSet<>(contentsOf(field, Side.ENCLAVE));
    own.removeIf(
        object ->
            !changed.contains(StaticsCheck.originOf(object))
                || accesses.to(object).stream().allMatch(DerivedStaticsCheck::initializes));
    return own;
  }

  private boolean changesLater(HeapObject object) {
    return accesses.toItAndItsArguments(object).stream()
        .anyMatch(access -> accesses.changes(access, object) && !initializes(access));
  }

  private static boolean initializes(Access access) {
    return ProgramAnalysis.taskOf(access.at().activation()).method.isInitializer();
  }

  private Set<HeapObject> contentsOf(FieldInfo field, Side side) {
    return Heap.reachableFrom(analysis.valueOf(field, side).objects());
  }
}
