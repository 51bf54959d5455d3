package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.CallCheck;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** Words what mends a fault of sharing. It names only rules that the build would accept. */
final class Remedies {
  private final ProgramAnalysis analysis;
  private final Configuration configuration;
  private final Accesses accesses;

  Remedies(ProgramAnalysis analysis, Accesses accesses) {
    this.analysis = analysis;
    this.accesses = accesses;
    configuration = analysis.configuration;
  }

  static String nameOf(BoundaryMethod entryMethod) {
    return entryMethod.entry() + "#" + entryMethod.method().name();
  }

  static String separate(String name) {
    return "<Separate>" + name.replace("<", "&lt;") + "</Separate>";
  }

  static String orSeparate(String name) {
    return " If each side is meant to have its own, add " + separate(name) + ".";
  }

  boolean isSeparate(BoundaryMethod entryMethod) {
    return configuration.boundary().separate().contains(nameOf(entryMethod));
  }

  boolean isSeparate(FieldInfo field) {
    return configuration.boundary().separate().contains(field.toString());
  }

  boolean hasRule(FieldInfo field) {
    return isSeparate(field)
        || configuration.holdsCompanion(field)
        || configuration.boundary().sharedStatics().contains(field);
  }

  String forKept(Copy part, BoundaryMethod entryMethod) {
    Copy copy = toKeepFor(part);
    String obstacle = obstacleToStub(copy);
    if (obstacle != null && !copy.inbound) {
      return "No stub can stand in for "
          + obstacle
          + ", so change the source: give each change to the host in a call, and ask it anew for what it may have changed."
          + orSeparate(nameOf(entryMethod));
    } else if (obstacle != null) {
      return "No stub can stand in for "
          + obstacle
          + ", so change the source: pass the object with each call, keep its state in an entry object, or use it through an interface that a Callback rule names."
          + orSeparate(nameOf(entryMethod));
    }
    boolean answers =
        accesses.to(copy).stream().anyMatch(access -> !callOn(copy, access).endsWith("V"));
    return "Add %s to keep the object on the host, which %s.%s"
        .formatted(
            ruleToKeep(copy, entryMethod),
            answers
                ? "lets the host choose the values that the enclave reads from it"
                : "shows the host each call, and lets it choose no value",
            orSeparate(nameOf(entryMethod)));
  }

  private String ruleToKeep(Copy copy, BoundaryMethod entryMethod) {
    BoundaryMethod member = copy.inbound ? entryMethod : analysis.copies.callbackOf(copy.call);
    String type = String.valueOf(stubTypeOf(copy));
    return member == null
        ? "<Callback>" + type + "</Callback>"
        : CallbackRules.lineFor(nameOf(member), copy.place.path(), type);
  }

  /**
   * An object whose methods alone use a part stays in its place, if it locks around them or if no
   * stub can stand in for the part.
   */
  private Copy toKeepFor(Copy part) {
    Copy chosen = part;
    for (Copy above = part.place.parent(); above != null; above = above.place.parent()) {
      Copy owner = above;
      if (accesses.to(part).stream().allMatch(access -> outermostMethodOf(owner, access) != null)
          && obstacleToStub(owner) == null
          && (obstacleToStub(chosen) != null
              || accesses.to(owner).stream().anyMatch(use -> use.kind() == Access.Kind.LOCK))) {
        chosen = owner;
      }
    }
    return chosen;
  }

  /** Null for an array. */
  private @Nullable ClassInfo stubTypeOf(Copy copy) {
    ClassInfo declared = analysis.classOf(copy.place.declared());
    if (declared != null && declared.node().superName != null) {
      return declared;
    }
    ClassInfo made = analysis.classOf(analysis.copies.outerTypeOf(copy));
    return made == null || !made.isPlatform() ? made : interfaceInUse(copy, made);
  }

  /** The interface through which the enclave makes all its calls, or else the JDK's class. */
  private ClassInfo interfaceInUse(Copy copy, ClassInfo made) {
    List<ClassInfo> named =
        accesses.to(copy).stream()
            .map(Access::call)
            .filter(Objects::nonNull)
            .map(call -> analysis.program.find(call.owner))
            .filter(Objects::nonNull)
            .toList();
    return named.stream()
        .filter(type -> type.isInterface() && made.supertypes().contains(type))
        .filter(type -> type.supertypes().containsAll(named))
        .findFirst()
        .orElse(made);
  }

  String forReturned(Copy copy, BoundaryMethod entryMethod) {
    ClassInfo type = analysis.programClassOf(copy);
    boolean mayBeEntry =
        type != null
            && configuration.isApplication(type)
            && !type.isRecord()
            && obstacleInUse(copy) == null
            && analysis.instances.getOrDefault(type, List.of()).stream()
                .allMatch(made -> made.side == Side.ENCLAVE);
    return (mayBeEntry
            ? "Add <EntryClass>"
                + type
                + "</EntryClass> to keep the object in the enclave, where the host can call its methods with any values."
            : "No stub can stand in for it, so change the source: return a copy, and use the state through methods of the entry class.")
        + orSeparate(nameOf(entryMethod));
  }

  String forStatic(FieldInfo field) {
    String obstacle = obstacleToSharing(field);
    return (obstacle == null
            ? "Add <SharedStatic>"
                + field
                + "</SharedStatic>, which lets the host see the value and choose it."
            : "It cannot be shared, because "
                + obstacle
                + ". Change the source: pass the value as an argument or a result.")
        + orSeparate(field.toString());
  }

  private @Nullable String obstacleToSharing(FieldInfo field) {
    if (configuration.isEntry(field.owner()) && field.isSetByInitializer()) {
      return "only the enclave initializes an entry class";
    } else if (field.has(Opcodes.ACC_ENUM)) {
      return "each side has its own constants of an enum";
    }
    for (Side side : Side.values()) {
      for (HeapObject part : Heap.reachableFrom(analysis.valueOf(field, side).objects())) {
        ClassInfo type = analysis.classOf(part.type);
        if (type != null && (part.lambda() != null || !analysis.mayCross(type))) {
          return (part.lambda() != null ? "a lambda" : type.toString()) + " cannot cross";
        }
      }
    }
    Diagnostics trial = new Diagnostics();
    new CallCheck(
            analysis.program,
            configuration,
            analysis.crossability,
            analysis.partition.declared(),
            trial)
        .checkSharedStatic(field);
    return trial.hasErrors() ? "its type cannot cross" : null;
  }

  private @Nullable String obstacleToStub(Copy copy) {
    ClassInfo type = stubTypeOf(copy);
    Copy root = copy;
    while (root.place.parent() != null) {
      root = root.place.parent();
    }
    if (type == null) {
      return "an array";
    } else if (root.place.path().isEmpty()) {
      return "a part of a shared static";
    } else if (!CallbackRules.canBeStubbed(type)) {
      return (type.has(Opcodes.ACC_FINAL) ? "the final class " : "the type ") + type;
    }
    for (Access access : type.isInterface() ? List.<Access>of() : accesses.to(copy)) {
      MethodInsnNode call = access.call();
      Activation own = outermostMethodOf(copy, access);
      MethodInfo method =
          own != null ? own.method : call == null ? null : analysis.program.methodOf(call);
      if (method != null
          && !method.isStatic()
          && method.has(Opcodes.ACC_FINAL)
          && method.owner().node().superName != null) {
        return "the final method " + method;
      }
    }
    return obstacleInUse(copy);
  }

  private @Nullable String obstacleInUse(Copy copy) {
    for (Access access : accesses.to(copy)) {
      if (access.key() instanceof FieldInfo field && outermostMethodOf(copy, access) == null) {
        return "the field " + field;
      }
    }
    return null;
  }

  /** The descriptor of the call that a stub would pass on for this access. */
  private static String callOn(Copy copy, Access access) {
    Activation own = outermostMethodOf(copy, access);
    MethodInsnNode call = access.call();
    return own != null ? own.method.descriptor() : call != null && access.writes() ? call.desc : "";
  }

  /** The first call of one of the object's own methods on the way to an access. */
  private static @Nullable Activation outermostMethodOf(Copy copy, Access access) {
    Activation found = null;
    for (Point at = access.at();
        at != null && at.activation().side == copy.side;
        at = at.activation().caller) {
      Activation activation = at.activation();
      if (activation.method.isVirtual() && activation.parameter(0).contains(copy)) {
        found = activation;
      }
    }
    return found;
  }
}
