package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.ConstantPropagation;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows only the instructions that can run. A branch is left out while a fixed value or a class
 * without instances rules it out, and a trap takes its place: a wrong premise cannot go unnoticed.
 */
final class LiveCode implements Plugin {
  /** Hears of each instruction once. */
  interface Listener {
    void onLive(MethodInfo method, List<AbstractInsnNode> instructions);
  }

  final Map<MethodInfo, Liveness> byMethod = new HashMap<>();
  final List<Listener> listeners = new ArrayList<>();

  private final Solver solver;
  private final CodePlugin code;
  private final FixedValues fixed;
  private final Predicate<MethodInfo> staysWhole;
  private final Predicate<ClassInfo> isAlgorithm;
  private final BiPredicate<MethodInfo, AbstractInsnNode> takenOver;
  private final Set<Item> closed = new HashSet<>();
  private final Map<String, Set<MethodInfo>> waitingForInstances = new HashMap<>();

  /** {@code takenOver} says which instructions another plug-in follows in its own time. */
  LiveCode(
      Solver solver,
      FixedValues fixed,
      Predicate<MethodInfo> staysWhole,
      Predicate<ClassInfo> isAlgorithm,
      BiPredicate<MethodInfo, AbstractInsnNode> takenOver) {
    this.takenOver = takenOver;
    this.isAlgorithm = isAlgorithm;
    this.solver = solver;
    this.fixed = fixed;
    this.staysWhole = staysWhole;
    code = new CodePlugin(solver);
  }

  /** A closed method has no code, and no code makes an instance of a closed class. */
  void close(Item item) {
    closed.add(item);
  }

  void open(Item item) {
    closed.remove(item);
    if (item instanceof MethodInfo method && byMethod.containsKey(method)) {
      onReached(method);
    } else if (item instanceof ClassInfo type) {
      wake(type);
    }
  }

  @Override
  public void onReached(MethodInfo method) {
    Liveness now = livenessOf(method);
    BitSet fresh = (BitSet) now.live().clone();
    Stream.ofNullable(byMethod.put(method, now)).forEach(before -> fresh.andNot(before.live()));
    InsnList all = method.node().instructions;
    List<AbstractInsnNode> instructions = fresh.stream().mapToObj(all::get).toList();
    instructions.stream()
        .filter(instruction -> !takenOver.test(method, instruction))
        .forEach(instruction -> code.follow(method, instruction));
    for (TryCatchBlockNode block : method.node().tryCatchBlocks) {
      if (block.type != null && now.live().get(all.indexOf(block.handler))) {
        solver.mention(block.type, new Reason(Cause.NAMED_IN_CODE, method));
      }
    }
    // A trap keeps the frame of the code that it replaces.
    now.traps().stream().mapToObj(all::get).forEach(start -> followFrame(method, start));
    listeners.forEach(listener -> listener.onLive(method, instructions));
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    type.supertypes().forEach(this::wake);
  }

  private void wake(ClassInfo type) {
    Stream.ofNullable(waitingForInstances.remove(type.name()))
        .flatMap(Set::stream)
        .forEach(this::onReached);
  }

  private void followFrame(MethodInfo method, AbstractInsnNode start) {
    for (AbstractInsnNode at = start; at.getOpcode() < 0; at = at.getNext()) {
      code.follow(method, at);
    }
  }

  private Liveness livenessOf(MethodInfo method) {
    if (staysWhole.test(method) || method.node().instructions.size() == 0) {
      return Liveness.whole(method);
    } else if (closed.contains(method)) {
      return Liveness.none();
    }
    // Such a method makes any of its provider's algorithms, and only those that are named stay.
    boolean makesServices =
        method.name().equals("newInstance")
            && method.owner().isSubtypeOf("java/security/Provider$Service");
    ConstantPropagation.Premises premises =
        new ConstantPropagation.Premises() {
          @Override
          public @Nullable Object resultOf(AbstractInsnNode instruction) {
            return instruction.getOpcode() == Opcodes.INSTANCEOF
                ? lacksInstances(((TypeInsnNode) instruction).desc, method) ? 0 : null
                : fixed.resultOf(instruction);
          }

          @Override
          public boolean stopsAt(AbstractInsnNode instruction) {
            ClassInfo made =
                instruction.getOpcode() == Opcodes.NEW
                    ? solver.program.find(((TypeInsnNode) instruction).desc)
                    : null;
            return made != null
                && (closed.contains(made) || (makesServices && isAlgorithm.test(made)))
                && lacksInstances(made.name(), method);
          }
        };
    ConstantPropagation flow = new ConstantPropagation(method, premises);
    return new Liveness(flow.live(), flow.untaken(), flow.stops());
  }

  private boolean lacksInstances(String name, MethodInfo asking) {
    ClassInfo type = name.startsWith("[") ? null : solver.program.find(name);
    if (type == null || solver.hasInstances(type)) {
      return false;
    }
    waitingForInstances.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(asking);
    return true;
  }
}
