package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.codec.KeptWhen;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Genet's codecs are tables of lambdas, whose interfaces say by {@link KeptWhen} when an enclave
 * needs them. So the codec of a value that never crosses brings none of the JDK's code along.
 */
final class CodecSteps {
  private static final String KEPT_WHEN = Type.getDescriptor(KeptWhen.class);

  private final Solver solver;
  private final Conditions conditions;
  private final Set<String> entering;

  CodecSteps(Solver solver, Conditions conditions, Set<String> entering) {
    this.solver = solver;
    this.conditions = conditions;
    this.entering = entering;
  }

  /** Runs the action once the lambda's body is needed, which for any other lambda is at once. */
  void whenNeeded(Lambda lambda, Runnable action) {
    KeptWhen.Need need = needOf(solver.program.find(lambda.result().getInternalName()));
    if (need == null) {
      action.run();
    } else {
      conditions.when(() -> holds(need, lambda.instantiatedType()), action);
    }
  }

  private static KeptWhen.@Nullable Need needOf(@Nullable ClassInfo functional) {
    return Stream.ofNullable(functional == null ? null : functional.node().invisibleAnnotations)
        .flatMap(List::stream)
        .filter(note -> note.desc.equals(KEPT_WHEN))
        .map(note -> KeptWhen.Need.valueOf(((String[]) note.values.get(1))[1]))
        .findAny()
        .orElse(null);
  }

  private boolean holds(KeptWhen.Need need, Type step) {
    return switch (need) {
      case RESULT_ENTERS -> entering.contains(step.getReturnType().getInternalName());
      case ARGUMENT_ENTERS -> entering.contains(step.getArgumentTypes()[0].getInternalName());
      case ARGUMENT_EXISTS ->
          solver.hasInstances(solver.program.get(step.getArgumentTypes()[0].getInternalName()));
      case CONTAINER_ENTERS ->
          entering.contains("java/util/Collection") || entering.contains("java/util/Map");
    };
  }
}
