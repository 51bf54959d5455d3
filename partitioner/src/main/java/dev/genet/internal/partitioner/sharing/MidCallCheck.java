package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the two copies of an object differ in the middle of the call that it crossed in. A
 * callback brings only its own arguments up to date, since doing so for all of the input would cost
 * too much.
 */
final class MidCallCheck {

  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Order order;
  private final Remedies remedies;
  private final Diagnostics diagnostics;
  private final Set<String> reported = new HashSet<>();

  /** For each activation, the calls across the boundary that run while it does. */
  private final Map<Activation, List<Activation>> crossings = new HashMap<>();

  private final Map<Activation, Set<HeapObject>> sentTo = new HashMap<>();

  MidCallCheck(
      ProgramAnalysis analysis,
      Accesses accesses,
      Order order,
      Remedies remedies,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.order = order;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
  }

  void run() {
    for (Activation call : analysis.activations) {
      if (call.caller != null
          && call.caller.activation().side != call.side
          && !call.method.isInitializer()) {
        for (Point at = call.caller; at != null; at = at.activation().caller) {
          crossings.computeIfAbsent(at.activation(), key -> new ArrayList<>()).add(call);
        }
      }
    }
    for (Copy copy : analysis.copies.all()) {
      BoundaryMethod entryMethod = analysis.entryMethodOf(copy.call);
      if (copy.inbound
          && (crossings.containsKey(copy.call) || isAlsoReachedByStub(copy))
          && entryMethod != null
          && !remedies.isSeparate(entryMethod)
          && !reported.contains(Remedies.nameOf(entryMethod))) {
        Conflict conflict = copy.call.side == Side.ENCLAVE ? ofInput(copy) : ofLoan(copy);
        if (conflict != null) {
          reported.add(Remedies.nameOf(entryMethod));
          report(copy, entryMethod, conflict);
        }
      }
    }
  }

  /** A stub of one of the JDK's containers runs no code that the analysis follows. */
  private boolean isAlsoReachedByStub(Copy copy) {
    return copy.side == Side.ENCLAVE && !within(copy.call, accesses.to(copy.source)).isEmpty();
  }

  /** A callback uses the host's object by another way than its parameters. */
  private @Nullable Conflict ofInput(Copy copy) {
    List<Access> inEnclave = within(copy.call, accesses.to(copy));
    List<Access> onHost = within(copy.call, accesses.to(copy.source));
    if (inEnclave.isEmpty()) {
      return null;
    }
    Set<Point> showing = new HashSet<>();
    for (Activation callback : crossings.getOrDefault(copy.call, List.of())) {
      if (callback.side == Side.HOST
          && LinkedCopies.waitsFor(copy.call, callback)
          && sentTo(callback).contains(copy)) {
        showing.add(callback.start());
      }
    }
    // A nested call gets the enclave's own value of a shared static.
    for (Copy nested : isOfStatic(copy) ? List.<Copy>of() : analysis.copies.of(copy.source)) {
      // Most often the callback passes on its argument, and ofLoan sees to that.
      if (nested.inbound
          && nested.call != copy.call
          && nested.call.enclosing(one -> showing.contains(one.start())) == null) {
        onHost.addAll(within(copy.call, accesses.to(nested)));
      }
    }
    for (Copy lent : analysis.copies.of(copy)) {
      if (LinkedCopies.inputBehind(lent) != null) {
        within(copy.call, accesses.to(lent)).stream()
            .filter(access -> !Accesses.isWithin(access, lent.call))
            .forEach(onHost::add);
      }
    }
    // Of many objects, a callback brings only one up to date: taken to be the one just changed.
    boolean single = !copy.place.path().contains("[") && !isLinkOfChain(copy);
    Set<Point> start = Set.of(copy.call.start());
    Set<Point> refreshing = new HashSet<>(showing);
    refreshing.addAll(start);
    Conflict conflict =
        find(
            copy,
            inEnclave,
            onHost,
            write ->
                single || order.after(List.of(write.at()), refreshing, List.of(write)).isEmpty()
                    ? refreshing
                    : start);
    // The runtime refuses the host's changes to a shared static.
    if (conflict != null || isOfStatic(copy)) {
      return conflict;
    }
    Predicate<Access> answered =
        write -> write.at().activation().enclosing(one -> showing.contains(one.start())) != null;
    return find(
        copy,
        onHost.stream().filter(write -> !single || !answered.test(write)).toList(),
        inEnclave,
        write -> single ? refreshing : start);
  }

  /** A nested call uses the enclave's object while a callback has it as an argument. */
  private @Nullable Conflict ofLoan(Copy copy) {
    List<Access> inEnclave = within(copy.call, accesses.to(copy.source));
    List<Access> onHost = within(copy.call, accesses.to(copy));
    HeapObject original = Copy.originalOf(copy);
    for (HeapObject source : new HashSet<>(List.of(copy, original))) {
      for (Copy nested : analysis.copies.of(source)) {
        if (nested.inbound && nested != copy && nested != copy.source) {
          onHost.addAll(within(copy.call, accesses.to(nested)));
        }
      }
    }
    Set<Point> start = Set.of(copy.call.start());
    Conflict conflict = find(copy, onHost, inEnclave, write -> start);
    return conflict != null ? conflict : find(copy, inEnclave, onHost, write -> start);
  }

  private @Nullable Conflict find(
      Copy copy, List<Access> writes, List<Access> others, Function<Access, Set<Point>> barriers) {
    Set<Object> keys =
        others.stream().filter(Accesses::observes).map(Access::key).collect(Collectors.toSet());
    for (Access write : writes) {
      if (keys.contains(write.key()) && accesses.changes(write, copy)) {
        Conflict conflict = Conflict.after(write, others, barriers.apply(write), order);
        if (conflict != null) {
          return conflict;
        }
      }
    }
    return null;
  }

  private static List<Access> within(Activation call, List<Access> all) {
    List<Access> inside = new ArrayList<>(all);
    inside.removeIf(access -> !Accesses.isWithin(access, call));
    return inside;
  }

  /** The enclave's objects that a callback's arguments lead to. */
  private Set<HeapObject> sentTo(Activation callback) {
    return sentTo.computeIfAbsent(
        callback,
        key -> {
          List<HeapObject> roots = new ArrayList<>();
          for (Copy copy : analysis.copies.all()) {
            if (copy.call == callback && copy.inbound && copy.place.parent() == null) {
              roots.add(copy.source);
            }
          }
          return Heap.reachableFrom(roots);
        });
  }

  private static boolean isLinkOfChain(Copy copy) {
    return copy.fields().values().stream().anyMatch(field -> field.contains(copy));
  }

  private static boolean isOfStatic(Copy copy) {
    Copy parent = copy.place.parent();
    return parent == null ? copy.place.path().isEmpty() : isOfStatic(parent);
  }

  private void report(Copy copy, BoundaryMethod entryMethod, Conflict conflict) {
    String what =
        conflict.write().key() instanceof FieldInfo field
            ? field.toString()
            : "an object of the type " + copy.type.getClassName();
    String remedy;
    if (isOfStatic(copy)) {
      remedy =
          "A shared static does not cross with a callback, so change the source: pass the value to the callback as an argument."
              + Remedies.orSeparate(Remedies.nameOf(entryMethod));
    } else if (copy.call.side == Side.HOST) {
      remedy =
          "A callback's argument crosses only when it begins and ends, so change the source: pass the nested call the value that it needs and have it return its own, or make the object's class an entry class."
              + Remedies.orSeparate(Remedies.nameOf(entryMethod));
    } else {
      remedy =
          "Only a callback's own arguments are brought up to date, so pass "
              + copy.place.path()
              + " to it. Or else: "
              + remedies.forKept(copy, entryMethod);
    }
    diagnostics.error(
        accesses.placeOf(conflict.write()),
        "the "
            + conflict.write().at().activation().side
            + " changes "
            + what
            + " in the middle of "
            + entryMethod
            + ", which calls back, and "
            + accesses.placeOf(conflict.read())
            + " then reads another copy. "
            + remedy
            + " [GEN230]");
  }
}
