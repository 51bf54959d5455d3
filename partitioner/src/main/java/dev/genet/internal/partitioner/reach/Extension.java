package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.integration.Services;
import dev.genet.internal.typecheck.Crossability;
import java.util.List;

/**
 * The part of an integration that no rule can say. It is a service on Genet's own class path, and
 * applies to every program.
 */
public interface Extension {
  static List<Extension> installed() {
    return Services.of(Extension.class);
  }

  /** The host makes classes that no constant names. Adds those that a framework may find. */
  void addHostRoots(Solver host, Configuration configuration, List<ClassInfo> application);

  /** Whether the framework may call a member of an entry class that has no annotation itself. */
  boolean calls(BoundaryMethod member);

  /**
   * Reports the objects that the framework hands to entry objects, and that must not be copied.
   * Returns their types. This comes before the enclave is analysed, into which a copy would bring
   * all that it holds.
   */
  List<ClassInfo> checkServices(
      Solver host,
      Configuration configuration,
      List<ClassInfo> application,
      Diagnostics diagnostics);

  /** Reports what the framework would do across the boundary, and cannot. */
  void check(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics);
}
