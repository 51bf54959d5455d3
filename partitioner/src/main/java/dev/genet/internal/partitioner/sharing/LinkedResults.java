package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Futures;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Chooses the classes whose instances keep their identity, from the callback that returns them to
 * the end of the entry call. That takes memory for each, so it is only for those where it shows.
 */
final class LinkedResults {
  private static final Pattern COMPARING =
      Pattern.compile(
          "contains.*|.*[iI]ndexOf|remove.*|retainAll|distinct|equals|add.*|put.*|get.*|compute.*|merge");

  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Set<HeapObject> compared = new HashSet<>();
  private final Set<HeapObject> stored = new HashSet<>();
  private final Set<ClassInfo> chosen = new HashSet<>();

  LinkedResults(ProgramAnalysis analysis, Accesses accesses) {
    this.analysis = analysis;
    this.accesses = accesses;
    analysis.heap.accesses().forEach(this::note);
    for (ProgramAnalysis.Comparison comparison : analysis.comparisons) {
      Stream.of(comparison.left(), comparison.right())
          .flatMap(operand -> operand.objects().stream())
          .filter(object -> !comparison.byEquals() || analysis.equalsOnlyItself(object))
          .forEach(compared::add);
    }
    for (Copy copy : analysis.copies.all()) {
      ClassInfo owner = isResult(copy) ? ownerOf(copy) : null;
      if (owner != null && (showsItsIdentity(copy) || isUsedOnceBack(copy))) {
        chosen.add(owner);
      }
    }
  }

  /** The chosen ones and their subclasses, as far as they enter. */
  Set<ClassInfo> classes() {
    return analysis.partition.stubs().byNames().isEmpty()
        ? Set.of()
        : analysis.partition.inbound().stream()
            .filter(type -> !type.isPlatform() && isChosen(type))
            .collect(Collectors.toSet());
  }

  /** The entry call in which the runtime knows the copy for the host's object, if there is one. */
  @Nullable Activation scopeOf(Copy copy) {
    // A future's outcome comes in a call of its own.
    Activation call =
        isResult(copy) && !Futures.isFuture(copy.call.method.owner().name())
            ? entryCallAround(copy.call)
            : null;
    for (Copy part = copy; call != null && part != null; part = part.place.parent()) {
      ClassInfo type = analysis.classOf(part.type);
      if (type != null && isResult(part) && isChosen(type)) {
        return call;
      }
    }
    return null;
  }

  /** The copies that are one object with this. If the host changes its own, each is made anew. */
  List<Copy> sameAs(Copy copy) {
    Activation scope = scopeOf(copy);
    if (scope == null
        || accesses.to(copy.source).stream()
            .anyMatch(use -> accesses.changes(use, copy) && Accesses.isWithin(use, scope))) {
      return List.of(copy);
    }
    return analysis.copies.of(copy.source).stream().filter(one -> scopeOf(one) == scope).toList();
  }

  /** The same for all that are one object on a side by these links. */
  HeapObject resolve(HeapObject object) {
    if (object instanceof Copy back && back.source instanceof Copy result) {
      Activation scope = scopeOf(result);
      return scope != null && scope == (back.inbound ? entryCallAround(back.call) : back.call)
          ? result.source
          : object;
    }
    return object instanceof Copy result ? sameAs(result).get(0) : object;
  }

  /** Where the host's object gets the enclave's changes. */
  Set<Point> handingsBack(Copy copy) {
    Set<Point> points = new HashSet<>();
    Activation scope = scopeOf(copy);
    for (Copy same : scope == null ? List.<Copy>of() : sameAs(copy)) {
      for (Copy back : analysis.copies.of(same)) {
        if (back.inbound && entryCallAround(back.call) == scope) {
          points.add(back.call.start());
        } else if (back.call == scope) {
          addReturns(back.call, points);
        }
      }
    }
    return points;
  }

  static boolean isResult(Copy copy) {
    return !copy.inbound && copy.call.side == Side.HOST;
  }

  private void note(Access access) {
    MethodInsnNode call = access.call();
    if (access.writes() && access.value() != null) {
      stored.addAll(access.value().objects());
    } else if (access.kind() == Access.Kind.READ
        && call != null
        && COMPARING.matcher(call.name).matches()) {
      access.target().objects().stream().filter(analysis::equalsOnlyItself).forEach(compared::add);
    }
    // What a dynamic proxy returns is of no known origin.
    if (access.key() instanceof FieldInfo field
        && !field.isStatic()
        && access.at().activation().side == Side.ENCLAVE
        && access.target().objects().stream()
            .anyMatch(object -> isFromCallback(object) && accesses.changes(access, object))) {
      chosen.add(field.owner());
    }
  }

  private boolean isFromCallback(HeapObject object) {
    return object instanceof Unknown
        && object.birth != null
        && analysis.copies.isCallOfRuledType(object.birth);
  }

  private boolean showsItsIdentity(Copy copy) {
    return compared.contains(copy)
        || accesses.to(copy).stream().anyMatch(use -> accesses.changes(use, copy));
  }

  private boolean isUsedOnceBack(Copy copy) {
    return analysis.copies.of(copy).stream()
        .anyMatch(back -> showsItsIdentity(back) || stored.contains(back));
  }

  /** The class of the copy, or of what holds it if that is one of the JDK's. */
  private @Nullable ClassInfo ownerOf(Copy copy) {
    ClassInfo type = analysis.classOf(copy.type);
    Copy parent = copy.place.parent();
    if (type != null && !type.isPlatform()) {
      return type;
    }
    return parent == null || !isResult(parent) || Heap.isValue(copy.type) ? null : ownerOf(parent);
  }

  private boolean isChosen(ClassInfo type) {
    return type.supertypes().stream().anyMatch(chosen::contains);
  }

  /** Null on one of the enclave's own threads, whose work has no end that the runtime sees. */
  private static @Nullable Activation entryCallAround(Activation callback) {
    Activation call =
        callback.enclosing(
            one -> one.spawned || (one.side == Side.ENCLAVE && ProgramAnalysis.taskOf(one) == one));
    return call == null || (call.spawned && ProgramAnalysis.taskOf(call) != call) ? null : call;
  }

  private static void addReturns(Activation call, Set<Point> points) {
    for (AbstractInsnNode instruction : call.method.node().instructions) {
      if (instruction.getOpcode() == Opcodes.ARETURN) {
        points.add(new Point(call, instruction));
      }
    }
  }
}
