package dev.genet.internal.partitioner.plan;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.typecheck.effect.Effects;
import dev.genet.internal.typecheck.effect.HostObjects;
import dev.genet.internal.typecheck.effect.StaticEffects;
import dev.genet.internal.typecheck.effect.Use;
import dev.genet.internal.typecheck.heap.SideCode;
import dev.genet.internal.wire.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** What each entry method may do to each root of its input. */
final class EntryEffects {
  private EntryEffects() {}

  /** In the order of {@link Schema#effects}. A receiver is a handle, of which nothing is copied. */
  static List<List<Set<Effect>>> of(
      Program program, Configuration configuration, Partition partition) {
    Slice enclave = partition.enclave();
    SideCode code = new SideCode(enclave.reached(), enclave.instantiated());
    boolean reorder =
        configuration.mainClass() == null
            || Effects.makesMapsInAccessOrder(partition.host().reached())
            || Effects.makesMapsInAccessOrder(enclave.reached());
    Predicate<ClassInfo> mayBeStub = new HostObjects(program, configuration)::mayBeHeldAs;
    Effects effects =
        new Effects(program, code, new Effects.Premises(partition.inbound(), mayBeStub, reorder));
    boolean reflects =
        enclave.unresolved().stream()
            .anyMatch(site -> configuration.isApplication(site.method().owner()));
    Predicate<Item> unseen =
        item ->
            reflects
                || enclave.solution().reasonsFor(item).stream()
                    .anyMatch(reason -> reason.cause().isUnseen());
    List<StaticEffects> statics =
        configuration.boundary().sharedStatics().stream()
            .map(field -> new StaticEffects(effects, field, unseen))
            .toList();
    List<List<Set<Effect>>> all = new ArrayList<>();
    for (BoundaryMethod entryMethod : partition.entryMethods()) {
      MethodInfo method = entryMethod.method();
      List<MethodInfo> bodies = bodiesOf(entryMethod, configuration, code);
      List<Set<Effect>> roots = new ArrayList<>();
      if (!method.isStatic() && !method.isConstructor()) {
        roots.add(Set.of());
      }
      for (int i = 0; i < Type.getArgumentCount(method.descriptor()); i++) {
        int parameter = i;
        roots.add(effectsOf(bodies, body -> effects.onParameters(body).get(parameter)));
      }
      statics.forEach(field -> roots.add(effectsOf(bodies, field::of)));
      all.add(List.copyOf(roots));
    }
    return all;
  }

  /** A shield, or a subclass that the enclave makes, may run in the entry class's place. */
  private static List<MethodInfo> bodiesOf(
      BoundaryMethod entryMethod, Configuration configuration, SideCode code) {
    MethodInfo method = entryMethod.method();
    Stream<MethodInfo> others =
        method.isVirtual()
            ? code.instancesOf(entryMethod.entry()).stream()
                .flatMap(
                    type -> type.select(method.signature(), method.isPackagePrivate()).stream())
            : Stream.ofNullable(configuration.boundary().shields().get(entryMethod.entry()))
                .flatMap(shield -> Stream.ofNullable(shield.declared(method.signature())));
    return Stream.concat(Stream.of(method).filter(one -> !one.isAbstract()), others)
        .distinct()
        .toList();
  }

  private static Set<Effect> effectsOf(
      List<MethodInfo> bodies, Function<MethodInfo, Set<Use>> uses) {
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    for (MethodInfo body : bodies) {
      for (Use use : uses.apply(body)) {
        effects.add(
            switch (use) {
              case READS, KEEPS, RETURNS -> Effect.READS;
              case WRITES -> Effect.WRITES;
              case POLLS -> Effect.POLLS;
              case LOCKS -> Effect.LOCKS;
              case UNDER_LOCK -> Effect.UNDER_LOCK;
            });
      }
    }
    return Collections.unmodifiableSet(effects);
  }
}
