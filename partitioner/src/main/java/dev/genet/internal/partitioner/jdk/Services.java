package dev.genet.internal.partitioner.jdk;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.typeflow.TypeFlow;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Keeps the JDK's providers of the services that live code loads. */
final class Services implements TypeFlow.Listener {
  /** By internal name. */
  final Set<String> loaded = new HashSet<>();

  private final Solver solver;
  private final Multimap<String, String> providers = LinkedHashMultimap.create();

  Services(Solver solver) {
    this.solver = solver;
    for (JdkModule module : solver.program.jdk().modules().values()) {
      module.descriptor().provides().stream()
          .sorted()
          .forEach(
              provides ->
                  providers.putAll(provides.service().replace('.', '/'), provides.providers()));
    }
  }

  @Override
  public void onLive(MethodInfo method, List<AbstractInsnNode> instructions) {
    // Outside its base, the JDK may load a service far from where it names it.
    if (method.owner().container() instanceof JdkModule module
        && (!module.label().equals("java.base")
            || method.instructions(MethodInsnNode.class).stream()
                .anyMatch(call -> call.owner.equals("java/util/ServiceLoader")))) {
      Instructions.literalsIn(instructions)
          .filter(
              name ->
                  providers.containsKey(name)
                      && module.descriptor().uses().contains(name.replace('/', '.')))
          .forEach(service -> load(service, new Reason(Cause.SERVICE, method)));
    }
  }

  void load(String service, Reason reason) {
    if (providers.containsKey(service) && loaded.add(service)) {
      for (String name : providers.get(service)) {
        ClassInfo provider = solver.program.get(name.replace('.', '/'));
        ReflectiveUse.ofConstructors(solver, provider, reason);
        provider.methods().stream()
            .filter(factory -> factory.isStatic() && factory.name().equals("provider"))
            .forEach(factory -> solver.use(factory, reason));
      }
    }
  }

  /** By binary name. */
  List<String> leftOut() {
    return providers.keySet().stream()
        .filter(service -> !loaded.contains(service))
        .map(service -> service.replace('/', '.'))
        .toList();
  }
}
