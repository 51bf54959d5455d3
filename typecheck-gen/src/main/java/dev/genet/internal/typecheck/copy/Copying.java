package dev.genet.internal.typecheck.copy;

import dev.genet.internal.wire.Traits;
import java.util.List;
import java.util.Map;

/**
 * What makes a copy equal its original, beyond its fields.
 *
 * @param constants in the order of their numbers
 * @param traits by binary name
 */
public record Copying(List<SharedConstant> constants, Map<String, Traits> traits) {
  public boolean mends() {
    return !constants.isEmpty() || traits.values().stream().anyMatch(Traits::needsMending);
  }

  public boolean has(int anyOfFlags) {
    return traits.values().stream().anyMatch(ofClass -> ofClass.has(anyOfFlags));
  }
}
