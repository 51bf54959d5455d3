package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.List;
import java.util.function.Predicate;

/** The analysis of the host's or the enclave's code: a solver with all its plug-ins. */
final class Side {
  final Solver solver;
  private final LookupPlugin lookups;
  private final ReflectiveLookups reflection;
  private final SerializationPlugin serialization;

  Side(Program program, Configuration configuration, Predicate<ClassInfo> runsElsewhere) {
    solver = new Solver(program, runsElsewhere);
    Uses uses = new Uses(program);
    lookups = new LookupPlugin(solver, uses);
    Listings listings = new Listings(solver, configuration);
    reflection = new ReflectiveLookups(solver, lookups, listings);
    serialization = new SerializationPlugin(solver);
    List.of(
            new DeclarationPlugin(solver),
            new CodePlugin(solver),
            uses,
            listings,
            lookups,
            reflection,
            new ResourceLookups(solver, lookups),
            new BeansPlugin(solver),
            serialization)
        .forEach(solver::add);
  }

  void add(Hint hint) {
    solver.add(hint.pluginFor(solver, lookups));
  }

  /** Solves, and returns a copy of what is known then. */
  Slice slice() {
    return solver.slice(lookups, reflection, serialization);
  }
}
