package dev.genet.internal.typecheck.flow;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The calls by which the host may enter the enclave. */
final class HostCalls {
  /** The entry methods that have one signature, which many entry classes may share. */
  private static final class Namesakes {
    final Multimap<MethodInfo, BoundaryMethod> direct = ArrayListMultimap.create();
    final Multimap<ClassInfo, BoundaryMethod> virtualByEntry = ArrayListMultimap.create();
    final Multimap<ClassInfo, BoundaryMethod> virtualBySupertype = ArrayListMultimap.create();
    final List<Call> calls = new ArrayList<>();
  }

  private final Map<String, Namesakes> bySignature = new LinkedHashMap<>();

  HostCalls(List<BoundaryMethod> entryMethods) {
    for (BoundaryMethod each : entryMethods) {
      Namesakes namesakes =
          bySignature.computeIfAbsent(each.method().signature(), key -> new Namesakes());
      if (each.method().isVirtual()) {
        namesakes.virtualByEntry.put(each.entry(), each);
        each.entry().supertypes().forEach(type -> namesakes.virtualBySupertype.put(type, each));
      } else {
        namesakes.direct.put(each.method(), each);
      }
    }
  }

  /** Remembers a call if it is the host's, and an entry method has its signature. */
  void note(Call call, String signature) {
    Namesakes namesakes = call.body().onHost ? bySignature.get(signature) : null;
    if (namesakes != null) {
      namesakes.calls.add(call);
    }
  }

  /** The receivers and arguments of all that it remembers. */
  List<Variable> operands() {
    return bySignature.values().stream()
        .flatMap(namesakes -> namesakes.calls.stream())
        .flatMap(
            call -> Stream.concat(Stream.ofNullable(call.receiver()), call.arguments().stream()))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Files each call that can run under the entry methods that it enters. */
  Multimap<BoundaryMethod, Call> byEntryMethod(Program program, SolvedProgram found) {
    Multimap<BoundaryMethod, Call> filed = ArrayListMultimap.create();
    bySignature.forEach(
        (signature, namesakes) -> {
          for (Call call : namesakes.calls) {
            ClassInfo owner = found.canRun(call.body()) ? program.find(call.owner()) : null;
            if (owner != null) {
              Set<BoundaryMethod> entered =
                  new HashSet<>(namesakes.direct.get(owner.resolveMethod(signature)));
              if (!namesakes.virtualByEntry.isEmpty()) {
                found
                    .in(call.receiver())
                    .forEach(
                        receiver -> entered.addAll(dispatched(namesakes, owner, receiver, found)));
              }
              entered.forEach(entryMethod -> filed.put(entryMethod, call));
            }
          }
        });
    return filed;
  }

  /** The unknown object may be of any entry class that is above or below the class of the call. */
  private static List<BoundaryMethod> dispatched(
      Namesakes namesakes, ClassInfo owner, Allocation receiver, SolvedProgram found) {
    boolean unknown = receiver.kind() == Allocation.Kind.UNKNOWN;
    List<BoundaryMethod> entered = new ArrayList<>();
    for (ClassInfo type : unknown ? owner.supertypes() : found.supertypesOf(receiver)) {
      entered.addAll(namesakes.virtualByEntry.get(type));
    }
    if (unknown) {
      entered.addAll(namesakes.virtualBySupertype.get(owner));
      entered.removeIf(each -> !found.translation.reflects && !found.hasEscaped(each.entry()));
    }
    return entered;
  }
}
