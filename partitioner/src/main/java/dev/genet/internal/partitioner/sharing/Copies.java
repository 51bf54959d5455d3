package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.typecheck.effect.HostObjects;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Call;
import dev.genet.internal.typecheck.heap.HeapAnalysis;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Takes objects across the boundary, as the runtime will. */
final class Copies {
  private static final int MOST = 20_000;

  /**
   * Where in a message an object is first found.
   *
   * @param path as a rule writes it
   */
  record Place(String path, Type declared, @Nullable Copy parent) {}

  /** The type of the JDK's wrapper around an object, which is what a rule meets in its place. */
  final Map<HeapObject, Type> wrappers = new HashMap<>();

  private final ProgramAnalysis analysis;
  private final HostObjects hostObjects;
  private final Map<List<Object>, Copy> made = new LinkedHashMap<>();
  private final Map<HeapObject, List<Copy>> bySource = new HashMap<>();

  /** For a stream or an iterator that stays in the enclave, the call that returned it. */
  private final Map<HeapObject, Activation> returnedBy = new HashMap<>();

  Copies(ProgramAnalysis analysis) {
    this.analysis = analysis;
    hostObjects = new HostObjects(analysis.program, analysis.configuration);
  }

  /** An object comes before its parts. */
  Collection<Copy> all() {
    return made.values();
  }

  List<Copy> of(HeapObject source) {
    return bySource.getOrDefault(source, List.of());
  }

  void send(Pointer objects, Activation call, boolean inbound, Place place, Pointer into) {
    objects.forEach(object -> send(object, call, inbound, place, into));
  }

  private void send(
      HeapObject object, Activation call, boolean inbound, Place place, Pointer into) {
    ClassInfo type = analysis.classOf(object.type);
    if (object.side == (inbound ? call.side : call.side.other()) || stays(object, call, place)) {
      if (!inbound && call.side == Side.ENCLAVE && type != null && type.isPlatform()) {
        returnedBy.putIfAbsent(object, call);
      }
      into.add(object);
    } else if (object instanceof Copy copy && copy.call == call) {
      into.add(copy.source);
    } else if (type != null && type.enumOrSelf().isEnum()) {
      sendConstant(object, type.enumOrSelf(), call, into);
    } else if (object instanceof Copy copy && copy.source instanceof Copy earlier) {
      // It is the same object in the plain program, and so going to and fro has an end.
      send(earlier.source, call, inbound, place, into);
    } else if (made.size() < MOST) {
      into.add(copyOf(object, call, inbound, place));
    }
  }

  /** A container that stays on the other side hands out copies of its elements. */
  Pointer takeFrom(Call call, Pointer containers) {
    Pointer taken = analysis.heap.pointer();
    containers.forEach(
        container -> {
          Pointer elements = analysis.heap.field(container, Slot.CONTENTS);
          Activation stub = analysis.callOfStub(call, container);
          Activation returner = returnedBy.get(container);
          if (returner != null
              && container.side == Side.ENCLAVE
              && call.at().activation().side == Side.HOST) {
            Place place = new Place("result[*]", HeapAnalysis.OBJECT, null);
            send(elements, returner, false, place, taken);
          } else if (stub == null) {
            elements.flowTo(taken);
          } else {
            send(elements, stub, false, new Place("result", HeapAnalysis.OBJECT, null), taken);
          }
        });
    return taken;
  }

  /** And it gets copies. */
  void putInto(Call call, Pointer containers, Pointer values) {
    containers.forEach(
        container -> {
          Pointer elements = analysis.heap.field(container, Slot.CONTENTS);
          Activation stub = analysis.callOfStub(call, container);
          if (stub == null) {
            values.flowTo(elements);
          } else {
            String name = "arg" + Math.max(0, call.arguments().size() - 1);
            send(values, stub, true, new Place(name, HeapAnalysis.OBJECT, null), elements);
          }
        });
  }

  Copy copyOf(HeapObject object, Activation call, boolean inbound, Place place) {
    return made.computeIfAbsent(
        List.of(object, call, inbound),
        key -> {
          Copy copy = new Copy(this, object, call, inbound, place);
          bySource.computeIfAbsent(object, source -> new ArrayList<>()).add(copy);
          return copy;
        });
  }

  /** What has no codec is a stub or a handle, or else is refused by another check. */
  private boolean stays(HeapObject object, Activation call, Place place) {
    ClassInfo type = analysis.classOf(object.type);
    ClassInfo declared = analysis.classOf(place.declared());
    if (type == null) {
      return false;
    }
    return object.lambda() != null
        || analysis.configuration.isEntryOrSubclass(type)
        || type.name().equals("java/lang/Class")
        || !analysis.mayCross(type)
        || (declared != null && !analysis.mayCross(declared))
        || (object.side == Side.HOST && isKeptByRule(object, call, place));
  }

  private boolean isKeptByRule(HeapObject object, Activation call, Place place) {
    ClassInfo type = analysis.classOf(outerTypeOf(object));
    ClassInfo declared = analysis.classOf(place.declared());
    BoundaryMethod entryMethod = analysis.entryMethodOf(call);
    BoundaryMethod callback = callbackOf(call);
    if (type == null || declared == null || entryMethod == null) {
      return false;
    }
    return hostObjects.stays(entryMethod, place.path(), place.declared(), type)
        || (callback != null
            && rules()
                .inResultOf(callback.method(), place.path())
                .anyMatch(ruled -> CallbackRules.keeps(ruled, type, declared)));
  }

  /** The type by which a rule knows an object. The JDK's nested sets go by their interface. */
  Type outerTypeOf(HeapObject object) {
    boolean isKeySet = object.type.equals(Type.getType(ConcurrentHashMap.KeySetView.class));
    return wrappers.getOrDefault(
        Copy.originalOf(object), isKeySet ? Type.getType(Set.class) : object.type);
  }

  /** The method of a stub that leads to this activation, if the application itself calls one. */
  @Nullable BoundaryMethod callbackOf(Activation call) {
    if (call.side == Side.HOST
        && call.caller != null
        && call.caller.instruction() instanceof MethodInsnNode instruction) {
      ClassInfo named = analysis.program.find(instruction.owner);
      MethodInfo method = analysis.program.methodOf(instruction);
      if (named != null
          && method != null
          && (call.method.owner().isPlatform() ? returnsElement(method) : method.isVirtual())
          && isRuled(named)) {
        return new BoundaryMethod(named, method);
      }
    }
    return null;
  }

  boolean isCallOfRuledType(Point at) {
    ClassInfo named =
        at.instruction() instanceof MethodInsnNode call ? analysis.program.find(call.owner) : null;
    return named != null && isRuled(named);
  }

  private boolean isRuled(ClassInfo named) {
    return rules().types().keySet().stream()
        .anyMatch(
            ruled -> ruled.supertypes().contains(named) || named.supertypes().contains(ruled));
  }

  private static boolean returnsElement(MethodInfo ofContainer) {
    return Type.getReturnType(ofContainer.descriptor()).equals(HeapAnalysis.OBJECT);
  }

  private CallbackRules rules() {
    return analysis.configuration.boundary().callbacks();
  }

  /** An enum's constant arrives as the other side's own. */
  private void sendConstant(HeapObject object, ClassInfo type, Activation call, Pointer into) {
    Side other = object.side.other();
    analysis.initialize(type, other, call.start());
    for (FieldInfo field : type.fields()) {
      if (field.has(Opcodes.ACC_ENUM) && analysis.valueOf(field, object.side).contains(object)) {
        analysis.valueOf(field, other).flowTo(into);
      }
    }
  }

  /** A copy's field has copies of what the source's has. What a callee stores there goes back. */
  void connect(Copy copy, Object key, Pointer field) {
    if (key != Slot.CONTENTS && !(key instanceof FieldInfo)) {
      return;
    }
    ClassInfo type = analysis.classOf(copy.type);
    String path = copy.place.path();
    Place place;
    if (key instanceof FieldInfo part) {
      place = new Place((path.isEmpty() ? "" : path + ".") + part.name(), part.type(), copy);
    } else {
      boolean ofMap = type != null && type.isSubtypeOf("java/util/Map");
      place = new Place(path + (ofMap ? "[value]" : "[*]"), HeapAnalysis.OBJECT, copy);
    }
    Pointer original = analysis.heap.field(copy.source, key);
    send(original, copy.call, copy.inbound, place, field);
    if (copy.inbound) {
      send(field, copy.call, false, place, original);
    }
  }
}
