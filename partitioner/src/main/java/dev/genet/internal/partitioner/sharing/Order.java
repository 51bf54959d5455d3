package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Successors;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Says what may run after what, by the flow of control through the activations of both sides. */
final class Order {
  private static final long MOST_STEPS = 20_000_000;
  private static final Pattern JOINING =
      Pattern.compile(
          "java/lang/Thread\\.join|java/util/concurrent/(\\w*Future\\w*\\.(get|join)|.*\\.await.*)");

  private final ProgramAnalysis analysis;
  private final Map<MethodInfo, Successors> successors = new HashMap<>();
  private final Map<Activation, Walk> whileRunning = new HashMap<>();
  private @Nullable Set<Point> joins;
  private long steps;

  Order(ProgramAnalysis analysis) {
    this.analysis = analysis;
  }

  /**
   * Those of the accesses that may run after one of these points, with no barrier in between. With
   * no points, those that may run after a call from outside.
   */
  List<Access> after(Collection<Point> starts, Set<Point> barriers, List<Access> accesses) {
    if (accesses.isEmpty()) {
      return accesses;
    }
    Walk walk = new Walk(barriers);
    starts.forEach(start -> walk.goOn(start.activation(), start.index(), true));
    if (starts.isEmpty()) {
      analysis.mains.forEach(walk::enter);
    }
    analysis.anytime.forEach(walk::enter);
    for (Access access : accesses) {
      Activation thread = threadOf(access.at());
      if (thread != null
          && (starts.isEmpty() || starts.stream().anyMatch(whileRunning(thread)::contains))) {
        walk.enter(thread);
      }
    }
    walk.run();
    return accesses.stream().filter(access -> walk.contains(access.at())).toList();
  }

  /** Whether the program itself, and not only a framework, may get from one of those to these. */
  boolean leads(Collection<Point> starts, Collection<Point> ends) {
    return leads(starts, Set.of(), ends);
  }

  boolean leads(Collection<Point> starts, Set<Point> barriers, Collection<Point> ends) {
    Walk walk = new Walk(barriers);
    starts.stream()
        .filter(start -> start.activation().enclosing(analysis.mains::contains) != null)
        .forEach(start -> walk.goOn(start.activation(), start.index(), true));
    walk.run();
    return ends.stream().anyMatch(walk::contains);
  }

  /** Whether two threads may be at these points at once. */
  boolean mayOverlap(Point one, Point other) {
    return runsBeside(one, other) || runsBeside(other, one);
  }

  private boolean runsBeside(Point ofThread, Point other) {
    Activation thread = threadOf(ofThread);
    return thread != null
        && whileRunning(thread).contains(other)
        && (thread != threadOf(other) || thread.callers().stream().anyMatch(Order::isInLoop));
  }

  /** Null if the program has not started that thread. */
  static @Nullable Activation threadOf(Point point) {
    return point.activation().enclosing(one -> one.spawned);
  }

  /** From where a thread is started to where its starter waits for some thread. */
  private Walk whileRunning(Activation thread) {
    return whileRunning.computeIfAbsent(
        thread,
        key -> {
          Walk walk = new Walk(joins());
          thread.callers().forEach(start -> walk.goOn(start.activation(), start.index(), true));
          analysis.anytime.forEach(walk::enter);
          walk.run();
          return walk;
        });
  }

  private Set<Point> joins() {
    if (joins == null) {
      joins = new HashSet<>();
      for (Activation activation : analysis.activations) {
        for (MethodInsnNode call : activation.method.calls()) {
          if (call.name.matches("join|get|await.*")
              && JOINING.matcher(call.owner + '.' + call.name).matches()) {
            Point join = new Point(activation, call);
            joins.add(join);
            // A loop that joins threads is taken to have some.
            JumpInsnNode loop = loopAround(join);
            if (loop != null) {
              joins.add(new Point(activation, loop.label));
            }
          }
        }
      }
    }
    return joins;
  }

  /** The backward jump of the innermost loop. */
  static @Nullable JumpInsnNode loopAround(Point point) {
    InsnList instructions = point.activation().method.node().instructions;
    for (AbstractInsnNode at = point.instruction(); at != null; at = at.getNext()) {
      if (at instanceof JumpInsnNode jump && instructions.indexOf(jump.label) <= point.index()) {
        return jump;
      }
    }
    return null;
  }

  /** A loop that passes an element in each round passes another one each time. */
  static void addElementsTaken(Point call, Set<Point> barriers) {
    JumpInsnNode loop = loopAround(call);
    for (int depth = 0; depth < Idioms.operandCount(call.instruction()); depth++) {
      for (AbstractInsnNode origin : call.site().operand(depth)) {
        Point taken = new Point(call.activation(), origin);
        if (origin instanceof Origins.Parameter) {
          if (loop == null && call.activation().caller != null) {
            addElementsTaken(call.activation().caller, barriers);
            return;
          }
        } else if (loop != null
            && loopAround(taken) != null
            && (origin.getOpcode() == Opcodes.AALOAD
                || (origin instanceof MethodInsnNode getter
                    && getter.owner.startsWith("java/util/")
                    && !Heap.isValue(Type.getReturnType(getter.desc))))) {
          barriers.add(taken);
        }
      }
    }
  }

  /** Any call may throw, but only what the code says it throws is worth a refusal. */
  private static boolean throwsNew(Point at) {
    return at.instruction().getOpcode() == Opcodes.ATHROW
        && at.site().operand(0).stream().anyMatch(origin -> origin.getOpcode() == Opcodes.NEW);
  }

  /** These run their function only where a value is missing. */
  private static boolean mayNotCall(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && (call.name.equals("computeIfAbsent") || call.name.equals("orElseGet"));
  }

  static boolean isInLoop(Point point) {
    Point caller = point.activation().caller;
    return loopAround(point) != null || (caller != null && isInLoop(caller));
  }

  /**
   * One search. It returns to all callers from where it started, which is <i>upward</i>, but from a
   * call that it entered only to that call.
   */
  private final class Walk {
    private record Step(Activation activation, int index, boolean upward) {}

    private final Set<Point> barriers;
    private final Map<Activation, BitSet> seen = new HashMap<>();
    private final Map<Activation, List<Step>> waiting = new HashMap<>();
    private final Set<Activation> returned = new HashSet<>();
    private final Deque<Step> pending = new ArrayDeque<>();

    Walk(Set<Point> barriers) {
      this.barriers = barriers;
    }

    boolean contains(Point point) {
      BitSet bits = seen.get(point.activation());
      return bits != null && (bits.get(2 * point.index()) || bits.get(2 * point.index() + 1));
    }

    void enter(Activation activation) {
      visit(activation, 0, false);
    }

    void goOn(Activation activation, int index, boolean upward) {
      for (int next : successorsIn(activation).of(index)) {
        visit(activation, next, upward);
      }
    }

    void run() {
      while (!pending.isEmpty() && steps++ < MOST_STEPS) {
        take(pending.pop());
      }
    }

    private void visit(Activation activation, int index, boolean upward) {
      if (mark(activation, index, upward)) {
        pending.push(new Step(activation, index, upward));
      }
    }

    private boolean mark(Activation activation, int index, boolean upward) {
      BitSet bits = seen.computeIfAbsent(activation, key -> new BitSet());
      int bit = 2 * index + (upward ? 1 : 0);
      boolean isNew = !bits.get(bit);
      bits.set(bit);
      return isNew;
    }

    private void take(Step step) {
      Activation activation = step.activation();
      AbstractInsnNode instruction = activation.method.node().instructions.get(step.index());
      int opcode = instruction.getOpcode();
      if (barriers.contains(new Point(activation, instruction))) {
        return;
      } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        leave(activation, step.upward());
      } else if (opcode == Opcodes.ATHROW || instruction instanceof MethodInsnNode) {
        successorsIn(activation)
            .handlersOf(step.index())
            .forEach(handler -> visit(activation, handler, step.upward()));
      }
      if (step.upward() && throwsNew(new Point(activation, instruction))) {
        unwind(activation);
      }
      boolean waits = false;
      boolean passes = false;
      for (Activation callee : activation.calleesAt(instruction)) {
        enter(callee);
        if (!callee.spawned && !callee.method.isInitializer()) {
          waits = true;
          passes |= returned.contains(callee);
          waiting.computeIfAbsent(callee, key -> new ArrayList<>()).add(step);
        }
      }
      if (passes || !waits || mayNotCall(instruction)) {
        goOn(activation, step.index(), step.upward());
      }
    }

    private void unwind(Activation thrower) {
      for (Activation at = thrower; !at.spawned && at.caller != null; at = at.caller.activation()) {
        Activation caller = at.caller.activation();
        successorsIn(caller)
            .handlersOf(at.caller.index())
            .forEach(handler -> visit(caller, handler, true));
      }
    }

    private void leave(Activation activation, boolean upward) {
      if (!upward) {
        if (returned.add(activation)) {
          for (Step call : waiting.getOrDefault(activation, List.of())) {
            goOn(call.activation(), call.index(), call.upward());
          }
        }
      } else if (analysis.anytime.contains(activation)) {
        analysis.mains.forEach(this::enter);
      } else {
        for (Point caller : activation.callers()) {
          if (activation.method.isInitializer()) {
            visit(caller.activation(), caller.index(), true);
          } else {
            mark(caller.activation(), caller.index(), true);
            goOn(caller.activation(), caller.index(), true);
          }
        }
      }
    }

    private Successors successorsIn(Activation activation) {
      return successors.computeIfAbsent(activation.method, Successors::new);
    }
  }
}
