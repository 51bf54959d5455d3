package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.typecheck.copy.Copying;
import dev.genet.internal.wire.Traits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Keeps the JDK's side of what crosses the boundary. Genet's codecs are tables of lambdas: one that
 * rebuilds a value stays only if a profile lets that value in, and one that takes it apart only if
 * the enclave has such values.
 */
final class CrossingValues {
  private static final String CODECS = "dev/genet/internal/codec/";
  private static final Reason CROSSES = Reason.Kind.CROSSES_BOUNDARY.root();

  private final Solver solver;
  private final Findings findings;
  private final List<ClassInfo> entering = new ArrayList<>();

  CrossingValues(Solver solver, Findings findings, Partition partition) {
    this.solver = solver;
    this.findings = findings;
    for (WireClass permitted : partition.profiles().classes()) {
      ClassInfo type = solver.mention(permitted.type().getInternalName(), CROSSES);
      if (type != null) {
        entering.add(type);
        findings.applicationUses.add("enters:" + type);
        type.supertypes().forEach(parent -> findings.applicationUses.add("crosses:" + parent));
      }
    }
    for (ClassInfo declared : partition.outboundTypes()) {
      findings.applicationUses.add("leaves:" + declared);
      declared.supertypes().forEach(parent -> findings.applicationUses.add("crosses:" + parent));
    }
    for (ClassInfo type : entering) {
      if (type.isEnum() || type.isSubtypeOf("java/lang/Throwable")) {
        solver.instantiate(type, CROSSES);
      } else if (type.isSubtypeOf("java/util/Collection") || type.isSubtypeOf("java/util/Map")) {
        JdkSide.useConstructors(solver, type, CROSSES);
      }
    }
    // A locked wrapper arrives with the number of whatever it wraps.
    for (Class<?> wrapper : List.of(Set.class, Map.class)) {
      if (findings.applicationUses.contains("enters:" + wrapper.getName())) {
        JdkCodecs.all().stream()
            .filter(
                value ->
                    Map.class.isAssignableFrom(value.type) || wrapper.isAssignableFrom(value.type))
            .forEach(
                value ->
                    JdkSide.useConstructors(
                        solver, solver.program.get(Type.getInternalName(value.type)), CROSSES));
      }
    }
    Stream.concat(partition.inbound().stream(), partition.outbound().stream())
        .forEach(this::keepJdkPart);
    Copying copying = partition.copying();
    noteIf(copying.mends(), "has:mending");
    noteIf(!copying.constants().isEmpty(), "has:constants");
    noteIf(copying.has(Traits.TABLE), "has:hash-tables");
    noteIf(copying.has(Traits.SERIAL_FORM), "has:serial-tables");
  }

  private void noteIf(boolean holds, String condition) {
    if (holds) {
      findings.applicationUses.add(condition);
    }
  }

  /**
   * Returns whether the instruction is a codec's lambda, which is then followed once it is needed.
   */
  boolean takeOver(MethodInfo method, AbstractInsnNode instruction) {
    if (!method.owner().name().startsWith(CODECS)
        || !(DynamicCall.at(instruction) instanceof Lambda lambda)) {
      return false;
    }
    BooleanSupplier needed = needOf(method, lambda);
    if (needed == null) {
      return false;
    }
    CodePlugin code = new CodePlugin(solver);
    // Making the lambda links to its body.
    Handle body = lambda.body();
    Reason linked = Reason.Kind.LINKED.by(method);
    solver.keep(
        Objects.requireNonNull(
            solver.program.get(body.getOwner()).resolveMethod(body.getName() + body.getDesc())),
        linked);
    solver.mention(body.getOwner(), linked);
    code.follow(method, lambda.withoutBody());
    findings.when(needed, () -> code.follow(method, instruction));
    return true;
  }

  private @Nullable BooleanSupplier needOf(MethodInfo method, Lambda lambda) {
    Type use = lambda.instantiatedType();
    boolean inTable = method.name().equals("table");
    return switch (lambda.result().getClassName().replaceFirst(".*\\.", "")) {
      case "ValueCodec$Reader", "ValueCodec$Parser" -> () -> enters(use.getReturnType());
      case "ValueCodec$Refiller" -> () -> enters(use.getArgumentTypes()[0]);
      case "ValueCodec$Writer" -> () -> exists(use.getArgumentTypes()[0]);
      case "ContainerCodec$Factory" ->
          () -> enters(Type.getType(Collection.class)) || enters(Type.getType(Map.class));
      case "Supplier", "UnaryOperator" -> inTable ? () -> enters(use.getReturnType()) : null;
      case "Function" -> {
        boolean prints = use.getReturnType().equals(Type.getType(String.class));
        yield inTable
            ? () -> prints ? exists(use.getArgumentTypes()[0]) : enters(use.getReturnType())
            : null;
      }
      default -> null;
    };
  }

  private boolean enters(Type type) {
    return entering.stream().anyMatch(value -> value.isSubtypeOf(type.getInternalName()));
  }

  private boolean exists(Type type) {
    return solver.hasInstances(solver.program.get(type.getInternalName()));
  }

  /** The codec looks at the fields of a JDK superclass, and runs one of its constructors. */
  private void keepJdkPart(ClassInfo crossing) {
    crossing.lineage().stream()
        .filter(ClassInfo::isPlatform)
        .map(owner -> solver.program.get(owner.name()))
        .forEach(
            owner -> {
              owner.fields().stream()
                  .filter(field -> !field.isStatic())
                  .forEach(field -> solver.keep(field, CROSSES));
              owner.methods().stream()
                  .filter(MethodInfo::isConstructor)
                  .forEach(constructor -> solver.reach(constructor, CROSSES));
            });
  }
}
