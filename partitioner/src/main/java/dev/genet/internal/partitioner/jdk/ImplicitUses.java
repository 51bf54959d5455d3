package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.SerializationPlugin;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Keeps what native code, enums, Java serialization and Genet's codecs read of a class without
 * naming it.
 */
final class ImplicitUses implements Plugin {
  /** The classes that keep all their members, or are left out. */
  final List<NamePattern> keptWhole = new ArrayList<>();

  private final Solver solver;
  private final List<ClassInfo> serializable = new ArrayList<>();
  private final Set<ClassInfo> done = new HashSet<>();
  private @Nullable Predicate<ClassInfo> serialized;
  private boolean remakesExceptions;

  ImplicitUses(Solver solver) {
    this.solver = solver;
  }

  /** From now on, the classes that pass the test keep their serial forms. */
  void serialize(Predicate<ClassInfo> test) {
    serialized = serialized == null ? test : serialized.or(test);
  }

  @Override
  public void onReached(MethodInfo method) {
    // Native code reads its class's fields, and registers all its methods at once.
    if (method.has(Opcodes.ACC_NATIVE)) {
      boolean registers = method.name().equals("registerNatives");
      Stream.<Item>concat(
              method.owner().fields().stream(),
              method.owner().methods().stream()
                  .filter(other -> registers && other.has(Opcodes.ACC_NATIVE)))
          .forEach(member -> solver.keep(member, new Reason(Cause.LOOKED_UP_BY_THE_JDK, method)));
    }
  }

  @Override
  public void onKept(Item item) {
    if (!(item instanceof ClassInfo type)) {
      return;
    }
    // The parser of annotations makes a proxy of any that it meets.
    if (type.has(Opcodes.ACC_ANNOTATION)) {
      solver.instantiate(type, new Reason(Cause.ANNOTATION, type));
    }
    if (keptWhole.stream().anyMatch(pattern -> pattern.matchesClass(type.name()))) {
      Reason reason = new Reason(Cause.LOOKED_UP_BY_THE_JDK, type);
      Stream.<Item>concat(type.fields().stream(), type.methods().stream())
          .forEach(member -> solver.use(member, reason));
    }
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    if (type.isSubtypeOf("java/io/Serializable")) {
      serializable.add(type);
    }
    if (type.isThrowable()) {
      Reason reason = new Reason(Cause.CROSSES_BOUNDARY, type);
      for (ClassInfo owner : type.lineage()) {
        // Both sides choose an exception's codec by its fields.
        owner.fields().stream()
            .filter(field -> !field.isStatic())
            .forEach(field -> solver.keep(field, reason));
        List<String> getters = JdkCodecs.gettersOf(owner.toString());
        owner.supertypes().stream()
            .flatMap(parent -> parent.methods().stream())
            .filter(getter -> getters.contains(getter.name()))
            .forEach(getter -> solver.use(getter, reason));
        if (!getters.isEmpty()) {
          ReflectiveUse.ofConstructors(solver, owner, reason);
        }
      }
    }
  }

  /**
   * A task's exception is made again in the thread that asks for it, if it has a constructor for
   * that.
   */
  void remakeExceptions() {
    remakesExceptions = true;
  }

  @Override
  public void onQuiet() {
    serializable.stream()
        .filter(type -> remakesExceptions && type.isThrowable())
        .flatMap(
            type -> Stream.of("<init>()V", "<init>(Ljava/lang/Throwable;)V").map(type::declared))
        .filter(Objects::nonNull)
        .forEach(
            constructor ->
                solver.reach(
                    constructor, new Reason(Cause.LOOKED_UP_BY_THE_JDK, constructor.owner())));
    for (ClassInfo type :
        serialized == null
            ? List.<ClassInfo>of()
            : serializable.stream().filter(serialized).toList()) {
      type.lineage().stream()
          .filter(done::add)
          .forEach(
              part ->
                  SerializationPlugin.keepSerialForm(
                      solver, part, new Reason(Cause.SERIALIZATION, type)));
    }
  }
}
