package dev.genet.internal.model.plan;

import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.ListedClass;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What may cross the boundary. Messages number the methods, classes and constants by their places
 * in these lists.
 *
 * @param effects for each entry method, what it may do to each root of its input
 * @param shields each shielded entry class's shield
 * @param callbackMethods those that are replayed on the host
 * @param inbound the program's classes that some profile permits
 * @param outbound those of which instances may leave
 * @param traits by binary name
 */
public record Schema(
    List<String> entryClasses,
    List<Operation> entryMethods,
    List<List<Set<Effect>>> effects,
    SortedMap<String, String> shields,
    List<String> callbacks,
    List<Operation> callbackMethods,
    List<Symbol> sharedStatics,
    SortedSet<String> inbound,
    SortedSet<String> outbound,
    List<Listed> classes,
    List<Constant> constants,
    SortedMap<String, CopyTraits> traits,
    int byteLimit,
    int objectLimit,
    boolean withholdMessages) {
  public Schema {
    entryClasses = List.copyOf(entryClasses);
    entryMethods = List.copyOf(entryMethods);
    effects = List.copyOf(effects);
    shields = Frozen.map(shields);
    callbacks = List.copyOf(callbacks);
    callbackMethods = List.copyOf(callbackMethods);
    sharedStatics = List.copyOf(sharedStatics);
    inbound = Frozen.set(inbound);
    outbound = Frozen.set(outbound);
    classes = List.copyOf(classes);
    constants = List.copyOf(constants);
    traits = Frozen.map(traits);
  }

  /** As {@link ListedClass}, with a binary name. */
  public record Listed(String name, ListedClass.Role role, boolean inbound, int shape) {}

  /** A static final field that both sides have. {@code type} is as Java writes its value's. */
  public record Constant(Symbol field, String type) {}

  /** Whether a copy may be wrong as it arrives. */
  public boolean mendsCopies() {
    return !constants.isEmpty()
        || traits.values().stream().anyMatch(ofClass -> ofClass.toTable().needsMending());
  }

  /** Takes the flags of {@link dev.genet.internal.wire.Traits}. */
  public boolean hasTrait(int anyOfFlags) {
    return traits.values().stream().anyMatch(ofClass -> (ofClass.flags() & anyOfFlags) != 0);
  }
}
