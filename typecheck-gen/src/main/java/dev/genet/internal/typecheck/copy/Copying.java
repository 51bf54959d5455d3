package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.wire.Traits;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What makes a copy equal its original, beyond its fields.
 *
 * @param constants in the order of their numbers
 * @param traits by binary name
 */
public record Copying(List<SharedConstant> constants, Map<String, Traits> traits) {
  /** With {@link Traits#LINKED} for these classes. */
  public Copying linking(Set<ClassInfo> classes) {
    Map<String, Traits> more = new TreeMap<>(traits);
    for (ClassInfo type : classes) {
      more.put(
          type.toString(), traits.getOrDefault(type.toString(), Traits.NONE).with(Traits.LINKED));
    }
    return new Copying(constants, more);
  }

  public boolean mends() {
    return !constants.isEmpty() || traits.values().stream().anyMatch(Traits::needsMending);
  }

  public boolean has(int anyOfFlags) {
    return traits.values().stream().anyMatch(ofClass -> ofClass.has(anyOfFlags));
  }
}
