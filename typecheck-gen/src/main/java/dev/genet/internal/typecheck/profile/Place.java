package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What is known of a path of an input. Equal places become one state.
 *
 * @param declared its types, of which there are several only for a part of a JDK value, or for an
 *     operand of a callback
 * @param erasure what the JVM holds it to, where generics hold nothing
 * @param objects those that flow here; empty if it is widened
 * @param allows the {@code Allow} rules whose paths it lies on
 */
record Place(
    List<Generic> declared,
    Type erasure,
    Set<Allocation> objects,
    @Nullable Widening widened,
    Set<AllowCursor> allows) {
  /** Widened if an unknown object flows here, or if the type says all. */
  static Place of(
      PointsTo pointsTo,
      Generic declared,
      Type erasure,
      Set<Allocation> objects,
      Set<AllowCursor> allows) {
    Place place = new Place(List.of(declared), erasure, objects, null, allows);
    if (!pointsTo.follows(erasure)) {
      return place.widen(Widening.JDK);
    }
    return objects.stream().anyMatch(object -> object.kind() == Allocation.Kind.UNKNOWN)
        ? place.widen(whyUnknown(pointsTo))
        : place;
  }

  Place erased() {
    List<Generic> raw = declared.stream().map(type -> Generic.of(type.erasure())).toList();
    return new Place(
        raw,
        erasure,
        Set.of(),
        Objects.requireNonNullElse(widened, Widening.TOO_MANY_STATES),
        allows);
  }

  Place widen(Widening reason) {
    return new Place(declared, erasure, Set.of(), reason, allows);
  }

  static Widening whyUnknown(PointsTo pointsTo) {
    if (pointsTo.isPartial()) {
      return Widening.LARGE_PROGRAM;
    }
    return pointsTo.reflects() ? Widening.REFLECTION : Widening.JDK;
  }
}
