package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.typeflow.TypeFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Decides the conditions of the shredding rules, and runs what waits for one. None stops holding.
 */
final class Conditions implements Plugin, TypeFlow.Listener {
  private record Waiter(BooleanSupplier condition, Runnable action) {}

  private final Set<String> ofApplication;
  private final Solver solver;
  private final Set<String> keptClasses = new HashSet<>();
  private final Set<Item> running = new HashSet<>();
  private final Map<String, BooleanSupplier> defined = new HashMap<>();
  private List<Waiter> waiters = new ArrayList<>();

  /** {@code ofApplication} has the conditions about it that hold. */
  Conditions(Solver solver, Set<String> ofApplication) {
    this.ofApplication = ofApplication;
    this.solver = solver;
  }

  void when(BooleanSupplier condition, Runnable action) {
    waiters.add(new Waiter(condition, action));
    solver.goOn();
  }

  void define(String name, BooleanSupplier condition) {
    defined.put(name, condition);
  }

  BooleanSupplier anyOf(List<String> conditions) {
    List<BooleanSupplier> tests = conditions.stream().map(this::testOf).toList();
    return () -> tests.stream().anyMatch(BooleanSupplier::getAsBoolean);
  }

  @Override
  public void onQuiet() {
    List<Waiter> waiting = waiters;
    waiters = new ArrayList<>();
    for (Waiter waiter : waiting) {
      if (waiter.condition().getAsBoolean()) {
        waiter.action().run();
        solver.goOn();
      } else {
        waiters.add(waiter);
      }
    }
  }

  private BooleanSupplier testOf(String condition) {
    if (condition.contains(ShreddingRules.AND) && !ShreddingRules.isAboutApplication(condition)) {
      List<BooleanSupplier> all =
          Arrays.stream(condition.split(ShreddingRules.AND)).map(this::testOf).toList();
      return () -> all.stream().allMatch(BooleanSupplier::getAsBoolean);
    } else if (defined.containsKey(condition)) {
      return defined.get(condition);
    } else if (ShreddingRules.isAboutApplication(condition)) {
      return () -> ofApplication.contains(condition);
    }
    String owner = NamePattern.parse(condition, "").get(0).owner();
    // Parsing the class is put off, since most conditions never come near holding.
    return () ->
        keptClasses.contains(owner)
            && (condition.contains("#")
                ? ShreddingRules.itemsOf(solver.program, condition).stream()
                    .anyMatch(running::contains)
                : solver.hasInstances(solver.program.get(owner)));
  }

  @Override
  public void onLive(MethodInfo method, List<AbstractInsnNode> instructions) {
    if (!instructions.isEmpty() || method.node().instructions.size() == 0) {
      running.add(method);
    }
  }

  @Override
  public void onKept(Item item) {
    keptClasses.add(item.owner().name());
  }
}
