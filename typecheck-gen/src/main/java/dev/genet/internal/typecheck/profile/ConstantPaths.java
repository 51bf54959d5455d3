package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Says where an input may be one of the enclave's own constants: where the program passes it.
 * Anywhere else the host could make the enclave use an object that it was never given.
 */
final class ConstantPaths {
  private final Program program;
  private final List<SharedConstant> constants;
  private final @Nullable PointsTo pointsTo;
  private final Map<WireClass, List<SharedConstant>> byClass = new HashMap<>();

  ConstantPaths(Program program, List<SharedConstant> constants, @Nullable PointsTo pointsTo) {
    this.program = program;
    this.constants = constants;
    this.pointsTo = pointsTo;
  }

  /** By name. {@code place} has only the objects of this class. */
  List<String> at(Place place, WireClass crossing) {
    return byClass.computeIfAbsent(crossing, this::mayBe).stream()
        .filter(constant -> isPassed(constant, place))
        .map(constant -> constant.field().toString())
        .toList();
  }

  /** Whether the flows could tell more than the declarations did. */
  boolean metAnyOfTheProgram() {
    return byClass.values().stream()
        .flatMap(List::stream)
        .anyMatch(constant -> !constant.field().owner().isPlatform());
  }

  private List<SharedConstant> mayBe(WireClass crossing) {
    Type type = crossing.type();
    return constants.stream()
        .filter(
            constant ->
                type.getSort() == Type.ARRAY
                    ? constant.type().equals(type)
                        || (crossing.equals(WireClass.ANY_ARRAY)
                            && constant.type().getSort() == Type.ARRAY)
                    : constant.mayBeA(program.get(type.getInternalName()), program))
        .toList();
  }

  private boolean isPassed(SharedConstant constant, Place place) {
    Widening reason = place.widened();
    if (constant.field().owner().isPlatform()) {
      return true;
    } else if (pointsTo == null
        || reason == Widening.UNSEEN_CALLER
        || reason == Widening.ALLOW_RULE) {
      return constant.readByHost() || constant.exposed();
    }
    Allocation marker = pointsTo.markerOf(constant.field());
    if (reason != null) {
      return constant.readByHost() || (marker != null && pointsTo.hasEscaped(marker));
    }
    // Without a marker, other objects from the same place in the code look like it.
    return marker != null
        ? place.objects().contains(marker)
        : constant.readByHost()
            && (!pointsTo.follows(constant.field().type())
                || !Collections.disjoint(pointsTo.inStatic(constant.field()), place.objects()));
  }
}
