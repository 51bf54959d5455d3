package dev.genet.internal.typecheck.profile;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds, at one place of an input, the objects that stay on the host and their stubs. */
final class Staying {
  /** Each with only the objects that get this stub. */
  final Map<StubType, Place> stubs = new TreeMap<>(StubType.ORDER);

  private final CallbackFacts callbacks;
  private final Hierarchy hierarchy;
  private final Place place;
  private final List<ClassInfo> ruled;
  private final List<ClassInfo> declared;

  Staying(CallbackRules rules, CallbackFacts callbacks, Hierarchy hierarchy, Place place) {
    this.callbacks = callbacks;
    this.hierarchy = hierarchy;
    this.place = place;
    ruled =
        Stream.concat(
                rules.everywhere().stream(),
                place.allows().stream()
                    .filter(cursor -> cursor.hasArrived() && cursor.rule().staysOnHost())
                    .map(cursor -> hierarchy.classOf(cursor.rule().type())))
            .toList();
    declared =
        ruled.isEmpty()
            ? List.of()
            : place.declared().stream()
                .map(type -> hierarchy.classOf(type.erasure()))
                .filter(Objects::nonNull)
                .toList();
    if (place.widened() != null) {
      declared.forEach(this::addAnyOf);
    } else {
      addSeen();
    }
  }

  /** Whether the instances of a class stay, and so do not cross by value here. */
  boolean keeps(WireClass crossing) {
    return stubOf(crossing.type()) != null;
  }

  /** Null for a class whose instances do not stay here. */
  @Nullable StubType stubOf(Type made) {
    ClassInfo type = declared.isEmpty() ? null : hierarchy.classOf(made);
    return Stream.ofNullable(type)
        .flatMap(
            known ->
                declared.stream().map(expected -> callbacks.types().of(known, expected, ruled)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private void addSeen() {
    Multimap<StubType, Allocation> seen = HashMultimap.create();
    for (Allocation object : declared.isEmpty() ? Set.<Allocation>of() : place.objects()) {
      Stream<Type> possible =
          object.kind() == Allocation.Kind.SOME
              ? Stream.concat(Stream.of(object.type()), typesBelow(object.type()))
              : Stream.of(object.type());
      possible.map(this::stubOf).filter(Objects::nonNull).forEach(stub -> seen.put(stub, object));
    }
    seen.asMap()
        .forEach(
            (stub, objects) ->
                stubs.put(
                    stub,
                    new Place(
                        place.declared(),
                        place.erasure(),
                        Set.copyOf(objects),
                        null,
                        place.allows())));
  }

  private Stream<Type> typesBelow(Type ofJdk) {
    return callbacks.types().all().stream()
        .filter(type -> type.isPlatform() && type.isSubtypeOf(ofJdk.getInternalName()))
        .map(type -> Type.getObjectType(type.name()));
  }

  private void addAnyOf(ClassInfo expected) {
    for (ClassInfo type : callbacks.types().all()) {
      if (type.supertypes().contains(expected)) {
        Stream.concat(Stream.of(type), callbacks.hostCode().get().instancesOf(type).stream())
            .map(made -> callbacks.types().of(made, expected, ruled))
            .filter(Objects::nonNull)
            .forEach(stub -> stubs.put(stub, place));
      }
    }
  }
}
