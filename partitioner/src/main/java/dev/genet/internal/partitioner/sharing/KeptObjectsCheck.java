package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.partitioner.check.Mutation;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that both sides still have after the call that they crossed in, where one side
 * then changes its own and the other reads its own.
 */
final class KeptObjectsCheck {

  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Order order;
  private final LinkedResults linked;
  private final Remedies remedies;
  private final Diagnostics diagnostics;
  private final Set<String> reported = new HashSet<>();
  private @Nullable Holders holders;

  KeptObjectsCheck(
      ProgramAnalysis analysis,
      Accesses accesses,
      Order order,
      LinkedResults linked,
      Remedies remedies,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.order = order;
    this.linked = linked;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
  }

  void run() {
    for (Copy copy : analysis.copies.all()) {
      BoundaryMethod entryMethod = analysis.entryMethodOf(copy.call);
      if (entryMethod != null
          && !copy.place.path().isEmpty()
          && !remedies.isSeparate(entryMethod)
          && !isReported(copy, entryMethod)) {
        check(copy, entryMethod);
      }
    }
  }

  private boolean isReported(Copy copy, BoundaryMethod entryMethod) {
    Copy parent = copy.place.parent();
    return reported.contains(keyOf(copy, entryMethod))
        || (parent != null && isReported(parent, entryMethod));
  }

  private static String keyOf(Copy copy, BoundaryMethod entryMethod) {
    return Remedies.nameOf(entryMethod) + " " + copy.place.path();
  }

  private void check(Copy copy, BoundaryMethod entryMethod) {
    if (LinkedCopies.endsWithCall(copy, accesses)) {
      return;
    }
    HeapObject atCallee = copy.inbound ? copy : copy.source;
    List<Access> later =
        accesses.to(atCallee).stream().filter(access -> outlasts(access, copy.call)).toList();
    if (later.isEmpty() && (copy.inbound || analysis.copies.of(copy.source).size() == 1)) {
      return;
    }
    List<Access> toCopy = accesses.toItAndItsArguments(copy);
    List<Access> toSource = new ArrayList<>(accesses.to(copy.source));
    List<Copy> same = linked.sameAs(copy);
    List<Access> toSiblings =
        analysis.copies.of(copy.source).stream()
            .filter(sibling -> !same.contains(sibling))
            .flatMap(sibling -> accesses.to(sibling).stream())
            .toList();
    toSource.addAll(toSiblings);
    toSource.removeIf(access -> access.target().contains(copy));
    List<Access> copyWrites = writesAmong(toCopy, copy);
    List<Access> sourceWrites = writesAmong(toSource, copy);
    boolean callerUnknown = copy.call.caller == null && analysis.configuration.mainClass() == null;
    if ((copyWrites.isEmpty() && sourceWrites.isEmpty() && !callerUnknown)
        || isReleasedInCall(atCallee, copy)) {
      return;
    }
    Set<Point> barriers = barriersOf(copy);
    Set<Point> ofEnclavesChanges = new HashSet<>(barriers);
    ofEnclavesChanges.addAll(
        linked.handingsBack(copy.source instanceof Copy result ? result : copy));
    Conflict conflict =
        find(copy, sourceWrites, toCopy, copy.side == Side.HOST ? ofEnclavesChanges : barriers);
    if (conflict == null) {
      conflict =
          find(copy, copyWrites, toSource, copy.side == Side.HOST ? barriers : ofEnclavesChanges);
    }
    if (conflict == null && LinkedResults.isResult(copy)) {
      ReplacedResults replaced = new ReplacedResults(holders(), linked, order);
      conflict = replaced.findLostUpdate(copy, copyWrites, toSiblings, ofEnclavesChanges);
      conflict =
          conflict != null
              ? conflict
              : replaced.findHeld(copy, copyWrites, toSource, ofEnclavesChanges);
    }
    if (conflict != null) {
      reported.add(keyOf(copy, entryMethod));
      report(copy, entryMethod, conflict);
    } else if (callerUnknown && mayMatterToSomeCaller(copy, later)) {
      reported.add(keyOf(copy, entryMethod));
      diagnostics.warn(
          entryMethod,
          (copy.inbound
                  ? "keeps its mutable argument " + copy.place.path()
                  : "returns mutable state that it keeps")
              + ", and uses it in later calls. Each side has its own copy, and no code on the class path shows what the caller does with it. Name a <MainClass> to have that checked, or add "
              + Remedies.separate(Remedies.nameOf(entryMethod))
              + ". [GEN301]");
    }
  }

  private static boolean outlasts(Access access, Activation call) {
    Activation end = access.at().activation().enclosing(one -> one == call || one.spawned);
    return access.key() != Slot.MONITOR && end != call;
  }

  private List<Access> writesAmong(List<Access> all, HeapObject object) {
    return all.stream().filter(access -> accesses.changes(access, object)).toList();
  }

  private boolean mayMatterToSomeCaller(Copy copy, List<Access> later) {
    if (!copy.inbound) {
      return !writesAmong(later, copy).isEmpty();
    }
    return !writesAmong(later, copy).isEmpty()
        || (later.stream().anyMatch(Accesses::observes)
            && Mutation.isMutable(analysis.program, analysis.configuration, copy.type));
  }

  /** Whether the callee has let go of the object by the time that it returns. */
  private boolean isReleasedInCall(HeapObject object, Copy copy) {
    Holders.Writes writes = holders().of(object);
    List<Access> holding = new ArrayList<>();
    List<Point> releases = new ArrayList<>();
    for (Access write : writes.holding()) {
      if (Accesses.isWithin(write, copy.call)) {
        if (!copy.inbound && Holders.swapsOut(write)) {
          releases.add(write.at());
        } else {
          holding.add(write);
        }
      }
    }
    writes.releasing().stream()
        .filter(write -> Accesses.isWithin(write, copy.call))
        .forEach(write -> releases.add(write.at()));
    return !releases.isEmpty()
        && order.after(releases, Set.of(copy.call.start()), holding).isEmpty();
  }

  /** Past these points, an access is to another object than the one that crossed. */
  private Set<Point> barriersOf(Copy copy) {
    Set<Point> barriers = new HashSet<>();
    for (HeapObject object = copy;
        object != null;
        object = object instanceof Copy one ? one.source : null) {
      if (object instanceof Copy made) {
        if (!holders().collects(made)) {
          barriers.add(made.call.start());
        }
      } else if (object.birth != null) {
        barriers.add(object.birth);
      }
    }
    for (HeapObject object : List.of(copy, copy.source)) {
      holders().of(object).releasing().forEach(write -> barriers.add(write.at()));
    }
    for (Point call : copy.call.callers()) {
      if (copy.inbound) {
        Order.addElementsTaken(call, barriers);
      } else {
        barriers.add(call);
      }
    }
    return barriers;
  }

  private @Nullable Conflict find(
      Copy copy, List<Access> writes, List<Access> others, Set<Point> barriers) {
    Set<Object> keys =
        others.stream().filter(Accesses::observes).map(Access::key).collect(Collectors.toSet());
    List<Access> wanted = writes.stream().filter(write -> keys.contains(write.key())).toList();
    List<Access> later = new ArrayList<>(order.after(copy.call.callers(), barriers, wanted));
    wanted.stream().filter(write -> isByConsumerOf(copy, write)).forEach(later::add);
    for (Access write : later) {
      Conflict conflict = Conflict.after(write, others, barriers, order);
      if (conflict != null) {
        return conflict;
      }
    }
    return null;
  }

  /** Such as the lambda of {@code forEach}, which gets the copy before that call returns. */
  private static boolean isByConsumerOf(Copy copy, Access write) {
    Point call = copy.call.caller;
    return !copy.inbound
        && call != null
        && copy.call.method.owner().isPlatform()
        && write.target().contains(copy)
        && write.at().activation().enclosing(one -> call.equals(one.caller)) != null;
  }

  private void report(Copy copy, BoundaryMethod entryMethod, Conflict conflict) {
    String what =
        conflict.write().key() instanceof FieldInfo field
            ? field + " in an object"
            : "an object of the type " + copy.type.getClassName();
    String change = "the " + conflict.write().at().activation().side + " changes " + what;
    String reading =
        ", and the "
            + conflict.read().at().activation().side
            + " then reads another copy in "
            + accesses.placeOf(conflict.read())
            + ". ";
    boolean ofCallback = copy.call.side == Side.HOST;
    String callee = ofCallback ? "the callback " + copy.call.method : entryMethod.toString();
    Site place = accesses.placeOf(conflict.write());
    String path = copy.place.path();
    String remedy =
        copy.source.side == Side.HOST
            ? remedies.forKept(copy, entryMethod)
            : remedies.forReturned(copy, entryMethod);
    if (copy.inbound) {
      diagnostics.error(
          place,
          change
              + " that "
              + callee
              + " keeps after the call, as "
              + path
              + reading
              + remedy
              + " [GEN215]");
    } else {
      diagnostics.error(
          place,
          change
              + " that "
              + callee
              + " returns and also keeps, as "
              + path
              + reading
              + remedy
              + " [GEN216]");
    }
  }

  private Holders holders() {
    if (holders == null) {
      holders = new Holders(analysis, accesses);
    }
    return holders;
  }
}
