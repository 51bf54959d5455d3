package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.InsnList;

/** Keeps what the traps need, once it is known which code is left out. */
public final class Traps {
  private Traps() {}

  /** Returns what stays of the code of each method that is reached. */
  public static Map<MethodInfo, Liveness> place(Solver solver, TypeFlow flow) {
    Map<MethodInfo, Liveness> code = new HashMap<>();
    CodePlugin names = new CodePlugin(solver);
    // A class that only a trap names may be an enum or an annotation, which bring code along.
    for (int before = -1; before != solver.progress(); solver.solve()) {
      before = solver.progress();
      for (MethodInfo method : List.copyOf(solver.reached())) {
        Liveness liveness = flow.livenessOf(method);
        code.put(method, liveness);
        liveness.traps().stream().forEach(start -> keepFrame(method, start, names));
      }
      List.copyOf(solver.instantiated()).forEach(type -> guardOverrides(type, solver, flow));
    }
    return Collections.unmodifiableMap(code);
  }

  /** A trap has the frame of the code that it replaces. */
  private static void keepFrame(MethodInfo method, int start, CodePlugin names) {
    InsnList all = method.node().instructions;
    for (int at = start; at < all.size() && all.get(at).getOpcode() < 0; at++) {
      names.follow(method, all.get(at));
    }
  }

  /**
   * If a call did reach an override that is gone, the inherited method would run in its place and
   * nobody would know. So a trap stands there.
   */
  private static void guardOverrides(ClassInfo type, Solver solver, TypeFlow flow) {
    for (ClassInfo named : type.supertypes()) {
      for (MethodInfo called : flow.virtualCalls().getOrDefault(named, Set.of())) {
        for (MethodInfo selected : type.select(called.signature(), called.isPackagePrivate())) {
          if (!selected.isAbstract()
              && !solver.kept().contains(selected)
              && type.supertypes().stream()
                  .map(parent -> parent.declared(called.signature()))
                  .anyMatch(inherited -> solver.reached().contains(inherited))) {
            solver.keep(selected, new Reason(Cause.LINKED, selected.owner()));
          }
        }
      }
    }
  }
}
