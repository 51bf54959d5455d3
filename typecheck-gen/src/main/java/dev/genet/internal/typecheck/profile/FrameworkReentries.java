package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.HostCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/**
 * Finds what the host may call while an integration's callback runs. The build may not have the
 * framework's own code, so the integration names the types that it calls, and the user's classes of
 * those types are followed.
 */
final class FrameworkReentries {
  private final Frameworks frameworks;
  private final CallbackFacts callbacks;
  private final List<BoundaryMethod> entryMethods;
  private final Map<ClassInfo, Set<BoundaryMethod>> byType = new HashMap<>();

  FrameworkReentries(
      Frameworks frameworks, CallbackFacts callbacks, List<BoundaryMethod> entryMethods) {
    this.frameworks = frameworks;
    this.callbacks = callbacks;
    this.entryMethods = entryMethods;
  }

  /** Empty for a method of any other callback. */
  Set<BoundaryMethod> during(MethodInfo called) {
    return frameworks.calledDuring(called).stream()
        .flatMap(type -> byType.computeIfAbsent(type, this::through).stream())
        .collect(Collectors.toSet());
  }

  private Set<BoundaryMethod> through(ClassInfo type) {
    if (frameworks.drivers().contains(type)) {
      return entryMethods.stream().filter(each -> each.entry() == type).collect(Collectors.toSet());
    }
    HostCode code = callbacks.hostCode().get();
    return code.from(
            code.instancesOf(type).stream()
                .flatMap(made -> made.lineage().stream())
                .filter(frameworks::isUsers)
                .flatMap(owner -> owner.methods().stream())
                .filter(method -> method.isVirtual() && method.has(Opcodes.ACC_PUBLIC))
                .map(
                    method ->
                        HostCode.direct(method.owner().name(), method.name(), method.descriptor()))
                .collect(Collectors.toSet()))
        .entryMethods();
  }
}
