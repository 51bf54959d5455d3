package dev.genet.internal.spring;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Extension;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.typecheck.Crossability;
import java.util.List;

/**
 * Containers that make beans and inject them. Any run-time annotation counts as theirs, because an
 * application may compose its own.
 */
public final class BeanContainers implements Extension {
  @Override
  public void addHostRoots(Solver host, Configuration configuration, List<ClassInfo> application) {
    ManagedClasses.addTo(host, configuration, application);
  }

  @Override
  public boolean calls(BoundaryMethod member) {
    return BoundProperties.isCalledByBinder(member);
  }

  @Override
  public List<ClassInfo> checkServices(
      Solver host,
      Configuration configuration,
      List<ClassInfo> application,
      Diagnostics diagnostics) {
    return ServiceCheck.run(host, configuration, application, diagnostics);
  }

  @Override
  public void check(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    InjectionCheck.run(program, configuration, crossability, partition, diagnostics);
  }
}
