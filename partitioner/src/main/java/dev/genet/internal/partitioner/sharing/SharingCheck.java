package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.Crossability;
import java.util.Set;

/**
 * Runs the checks of shared state. Each reports only what it has seen the code do, so where the
 * analysis gives up it misses a fault, and does not refuse a program that is right.
 */
public final class SharingCheck {
  private SharingCheck() {}

  /** Returns the classes whose instances the runtime must link where a callback returns them. */
  public static Set<ClassInfo> run(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    ProgramAnalysis analysis = new ProgramAnalysis(program, configuration, crossability, partition);
    analysis.run();
    Accesses accesses = new Accesses(analysis);
    Order order = new Order(analysis);
    Remedies remedies = new Remedies(analysis, accesses);
    LinkedResults linked = new LinkedResults(analysis, accesses);
    new KeptObjectsCheck(analysis, accesses, order, linked, remedies, diagnostics).run();
    new TwinsCheck(analysis, order, linked, remedies, diagnostics).run();
    new MidCallCheck(analysis, accesses, order, remedies, diagnostics).run();
    new StaticsCheck(analysis, accesses, order, remedies, diagnostics).run();
    new IdentityCheck(analysis, accesses, remedies, diagnostics).run();
    new QueuesCheck(analysis, accesses, order, remedies, diagnostics).run();
    JdkStateCheck.run(analysis, order, diagnostics);
    return linked.classes();
  }
}
