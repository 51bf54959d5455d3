package dev.genet.internal.model.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.Bytes;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.ListedClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What may cross the boundary. Messages number the methods, classes and constants by their places
 * in these lists.
 *
 * @param effects for each entry method, what it may do to each root of its input
 * @param shields each shielded entry class's shield
 * @param callbacks the types that {@code Callback} rules name
 * @param stubs a host's object gets the first that fits it, so each comes before its supertypes'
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
    List<Stub> stubs,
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
    stubs = List.copyOf(stubs);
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

  /** What each entry method runs. That is the shield's constructor, where there is one. */
  public List<BoundaryMethod> entryTargets(Program classes) {
    List<BoundaryMethod> targets = new ArrayList<>();
    for (Operation method : entryMethods) {
      BoundaryMethod offered = method.in(classes);
      ClassInfo shield =
          offered.method().isConstructor() && shields.containsKey(method.type())
              ? classes.get(shields.get(method.type()))
              : null;
      targets.add(
          shield == null
              ? offered
              : new BoundaryMethod(
                  shield, Objects.requireNonNull(shield.declared(offered.method().signature()))));
    }
    return targets;
  }

  /** All that the enclave may call on the host, in the order of their numbers. */
  public List<Operation> callbackMethods() {
    return stubs.stream().flatMap(stub -> stub.methods().stream()).distinct().toList();
  }

  /** The class that runs those. Its name is this enclave's own, since a host may have several. */
  public String hostInvoker() {
    return "genet/generated/CallbacksOf"
        + Bytes.sha256(entryClasses.toString().getBytes(UTF_8)).substring(0, 12);
  }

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
