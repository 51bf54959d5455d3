package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The analysis of the host's or the enclave's code: a solver with all its plug-ins. */
final class Side {
  final Solver solver;
  private final LookupPlugin lookups;
  private final ReflectiveLookups reflection;
  private final SerializationPlugin serialization;

  Side(Program program, Predicate<ClassInfo> runsElsewhere) {
    solver = new Solver(program, runsElsewhere);
    Uses uses = new Uses(program);
    lookups = new LookupPlugin(solver, uses);
    reflection = new ReflectiveLookups(solver, lookups);
    serialization = new SerializationPlugin(solver);
    List.of(
            new DeclarationPlugin(solver),
            new CodePlugin(solver),
            uses,
            lookups,
            reflection,
            new ResourceLookups(solver, lookups),
            new BeansPlugin(solver),
            serialization)
        .forEach(solver::add);
  }

  /** Solves, and returns a copy of what is known then. */
  Slice slice() {
    solver.solve();
    return new Slice(
        Collections.unmodifiableMap(new LinkedHashMap<>(solver.kept)),
        solver.kept.keySet().stream()
            .map(item -> item.owner().name())
            .collect(Collectors.toUnmodifiableSet()),
        copy(solver.reached.keySet()),
        copy(solver.instantiated),
        copy(solver.platformClasses),
        Collections.unmodifiableSortedMap(new TreeMap<>(solver.resources)),
        Collections.unmodifiableSortedMap(new TreeMap<>(solver.missing)),
        lookups.unresolved(),
        serialization.isUsed(),
        copy(solver.platformUses),
        Collections.unmodifiableMap(new TreeMap<>(reflection.methodsOfAnyClass)));
  }

  private static <T> Set<T> copy(Set<T> set) {
    return Collections.unmodifiableSet(new LinkedHashSet<>(set));
  }
}
