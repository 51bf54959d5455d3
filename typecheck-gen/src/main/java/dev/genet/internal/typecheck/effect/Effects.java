package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.typecheck.heap.SideCode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Says, on demand, what the methods of one side may do to their operands and to static fields. */
public final class Effects {
  /**
   * What the code cannot show.
   *
   * @param arriving the program's classes that an operand, or anything below it, may have
   * @param mayBeStub whether a variable of this type may hold a stub, which runs unknown code
   * @param lookupsReorder whether a map among the operands may be in access order
   */
  public record Premises(
      Set<ClassInfo> arriving, Predicate<ClassInfo> mayBeStub, boolean lookupsReorder) {}

  final Program program;
  final SideCode code;
  final SideCode arriving;
  final Premises premises;
  private final Map<MethodInfo, List<Set<Use>>> known = new HashMap<>();

  public Effects(Program program, SideCode code, Premises premises) {
    this.program = program;
    this.code = code;
    this.premises = premises;
    arriving = new SideCode(Set.of(), premises.arriving());
  }

  /**
   * For each parameter, in the order of the descriptor. A lambda's body has what it captured first.
   * The receiver is not among them, and counts as state that outlasts the call.
   */
  public List<Set<Use>> onParameters(MethodInfo method) {
    return known.computeIfAbsent(method, key -> new OperandAnalysis(this, key, null).run());
  }

  public boolean mayWrite(MethodInfo method, int parameter) {
    return onParameters(method).get(parameter).contains(Use.WRITES);
  }

  /** Whether any code makes a {@code LinkedHashMap} that may be in access order. */
  public static boolean makesMapsInAccessOrder(Collection<MethodInfo> methods) {
    return methods.stream()
        .flatMap(method -> method.calls().stream())
        .anyMatch(
            call -> call.desc.equals("(IFZ)V") && call.owner.equals("java/util/LinkedHashMap"));
  }
}
