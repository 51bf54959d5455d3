package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.codec.KeptWhen;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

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

  /** Returns whether the instruction makes such a lambda, which is then followed once needed. */
  boolean takeOver(MethodInfo method, AbstractInsnNode instruction) {
    if (!(DynamicCall.at(instruction) instanceof Lambda lambda)) {
      return false;
    }
    KeptWhen.Need need = needOf(solver.program.find(lambda.result().getInternalName()));
    if (need == null) {
      return false;
    }
    CodePlugin code = new CodePlugin(solver);
    // Making the lambda links to its body.
    Handle body = lambda.body();
    Reason linked = new Reason(Cause.LINKED, method);
    solver.keep(
        Objects.requireNonNull(
            solver.program.get(body.getOwner()).resolveMethod(body.getName() + body.getDesc())),
        linked);
    solver.mention(body.getOwner(), linked);
    code.follow(method, lambda.withoutBody());
    conditions.when(
        () -> holds(need, lambda.instantiatedType()), () -> code.follow(method, instruction));
    return true;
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
