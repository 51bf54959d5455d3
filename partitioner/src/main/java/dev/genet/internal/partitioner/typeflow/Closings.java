package dev.genet.internal.partitioner.typeflow;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The parts that are left out although code leads to them. Each method that closes some returns
 * what opens them again, and then the analysis goes on where it had stopped.
 */
public final class Closings {
  private final Solver solver;
  private final Assumptions assumptions;
  private final Multiset<Item> closed = HashMultiset.create();
  private final Multimap<MethodInfo, NamePattern> cuts = ArrayListMultimap.create();
  private final Map<MethodInfo, MethodInfo> simpler = new HashMap<>();
  private final Multimap<Item, Runnable> stopped = ArrayListMultimap.create();

  Closings(Solver solver, Assumptions assumptions) {
    this.solver = solver;
    this.assumptions = assumptions;
  }

  /** A closed method has no code, and no code makes an instance of a closed class. */
  public Runnable close(List<? extends Item> items) {
    closed.addAll(items);
    return () -> {
      items.forEach(closed::remove);
      items.forEach(this::retry);
    };
  }

  /**
   * These methods stop before an instruction that calls, accesses or makes what a pattern names.
   */
  public Runnable cut(List<MethodInfo> methods, List<NamePattern> uses) {
    methods.forEach(method -> cuts.putAll(method, uses));
    return () -> {
      methods.forEach(method -> uses.forEach(use -> cuts.remove(method, use)));
      methods.forEach(this::retry);
    };
  }

  /** These methods call a static one with the same parameters, in place of all their code. */
  public Runnable simplify(List<MethodInfo> methods, MethodInfo hook) {
    methods.forEach(method -> simpler.put(method, hook));
    return () -> {
      methods.forEach(simpler::remove);
      methods.forEach(this::retry);
    };
  }

  @Nullable MethodInfo simplerOf(MethodInfo method) {
    return simpler.get(method);
  }

  /** If not, it runs {@code retry} when that may have changed. So do the next two. */
  boolean mayRun(MethodInfo method, Runnable retry) {
    return allow(!closed.contains(method) && !simpler.containsKey(method), method, retry);
  }

  boolean mayUse(MethodInfo user, AbstractInsnNode instruction, Runnable retry) {
    return !cuts.containsKey(user)
        || allow(cuts.get(user).stream().noneMatch(use -> matches(use, instruction)), user, retry);
  }

  boolean mayMake(MethodInfo maker, AbstractInsnNode instruction, Runnable retry) {
    ClassInfo type =
        instruction.getOpcode() == Opcodes.NEW
            ? solver.program.find(((TypeInsnNode) instruction).desc)
            : null;
    return type == null
        || solver.hasInstances(type)
        || allow(!closed.contains(type) && !assumptions.waitsForOthers(type, maker), type, retry);
  }

  void retry(Item item) {
    stopped.removeAll(item).forEach(Runnable::run);
  }

  private boolean allow(boolean isOpen, Item obstacle, Runnable retry) {
    if (!isOpen) {
      stopped.put(obstacle, retry);
    }
    return isOpen;
  }

  private static boolean matches(NamePattern use, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return use.matchesClass(call.owner) && use.matchesMember(call.name, call.desc);
    } else if (instruction instanceof FieldInsnNode access) {
      return use.matchesClass(access.owner) && use.matchesMember(access.name, "");
    }
    return instruction.getOpcode() == Opcodes.NEW
        && use.member() == null
        && use.matchesClass(((TypeInsnNode) instruction).desc);
  }
}
