package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.HostCode;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds what the host may throw and call while an integration's callback runs. The build may not
 * have the framework's own code, so the integration names the types that it calls, and the user's
 * classes of those types are followed.
 */
final class FrameworkAnswers {
  /** The number of the allocations that stand for an integration's exceptions. */
  private static final int LISTED = -1;

  private final Frameworks frameworks;
  private final CallbackFacts callbacks;
  private final List<BoundaryMethod> entryMethods;
  private final Map<ClassInfo, Set<BoundaryMethod>> byType = new HashMap<>();

  FrameworkAnswers(
      Frameworks frameworks, CallbackFacts callbacks, List<BoundaryMethod> entryMethods) {
    this.frameworks = frameworks;
    this.callbacks = callbacks;
    this.entryMethods = entryMethods;
  }

  /**
   * Exactly the classes that the integration lists, since all of the JDK's would bring much code
   * along. Null for any other callback.
   */
  @Nullable Place thrownBy(ClassInfo callback) {
    Type throwable = Type.getType(Throwable.class);
    Set<Allocation> listed =
        frameworks.thrownBy(callback).stream()
            .map(name -> new Allocation(LISTED, Allocation.Kind.EXACT, Type.getObjectType(name)))
            .collect(Collectors.toSet());
    return listed.isEmpty()
        ? null
        : new Place(List.of(Generic.of(throwable)), throwable, listed, null, Set.of());
  }

  static boolean isListed(Place place) {
    return !place.objects().isEmpty() && place.objects().iterator().next().number() == LISTED;
  }

  /** A listed exception has a message, and holds no other exception. */
  static Parts.Part withoutExceptions(Parts.Part part, Hierarchy hierarchy) {
    Place all = part.place();
    List<Generic> rest =
        all.declared().stream()
            .filter(type -> !hierarchy.isSubtype(type.erasure(), Type.getType(Throwable.class)))
            .toList();
    return new Parts.Part(
        part.label(), new Place(rest, all.erasure(), Set.of(), all.widened(), all.allows()));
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
