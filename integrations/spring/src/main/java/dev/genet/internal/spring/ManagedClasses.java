package dev.genet.internal.spring;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Adds to the host's code what a container finds by its annotations: no call leads there from the
 * main class, and yet it calls entry classes.
 */
final class ManagedClasses {
  private ManagedClasses() {}

  static void addTo(Solver host, Configuration configuration, List<ClassInfo> application) {
    Reason reason = new Reason(Cause.REFLECTION, null);
    List<ClassInfo> outsideEntries =
        application.stream()
            .filter(type -> !type.isAbstract() && !type.isEnum())
            .filter(type -> !configuration.isEntryOrSubclass(type))
            .toList();
    // An annotated class that the application makes itself is mostly data, and may be the
    // enclave's.
    Set<String> madeByApplication = madeBy(application);
    for (ClassInfo type : outsideEntries) {
      if (RuntimeAnnotations.hasAny(type) && !madeByApplication.contains(type.name())) {
        host.instantiate(type, reason);
        type.methods().stream()
            .filter(MethodInfo::isConstructor)
            .forEach(constructor -> host.use(constructor, reason));
      }
    }
    int before;
    do {
      before = host.progress();
      outsideEntries.stream()
          .filter(host.instantiated()::contains)
          .flatMap(type -> type.lineage().stream())
          .filter(configuration::isApplication)
          .flatMap(type -> type.methods().stream())
          .filter(RuntimeAnnotations::hasAny)
          .toList()
          .forEach(method -> host.use(method, reason));
      host.solve();
    } while (host.progress() > before);
  }

  private static Set<String> madeBy(List<ClassInfo> classes) {
    return classes.stream()
        .flatMap(type -> type.methods().stream())
        .flatMap(method -> method.instructions(TypeInsnNode.class).stream())
        .filter(instruction -> instruction.getOpcode() == Opcodes.NEW)
        .map(instruction -> instruction.desc)
        .collect(Collectors.toSet());
  }
}
