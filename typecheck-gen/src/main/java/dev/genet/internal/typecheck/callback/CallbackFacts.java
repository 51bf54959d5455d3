package dev.genet.internal.typecheck.callback;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.typecheck.UsedTypes;
import java.util.List;
import java.util.function.Supplier;

/**
 * What the analysis by types knows of the objects that stay on the host.
 *
 * @param hostCode only asked for if there are any
 */
public record CallbackFacts(
    StubTypes types,
    OfferedMethods offered,
    UsedTypes used,
    Supplier<HostCode> hostCode,
    ArgumentWrites writes,
    FlowFacts flows) {

  /** Those of each type alone, which is all that their combinations have. */
  public List<BoundaryMethod> methods() {
    return types.all().stream()
        .flatMap(type -> offered.of(new StubType(List.of(type))).stream())
        .toList();
  }
}
