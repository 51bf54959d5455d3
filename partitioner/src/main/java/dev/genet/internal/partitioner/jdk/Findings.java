package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;

/** What the live code has shown so far, and who waits for what. It only ever grows. */
final class Findings implements Plugin, LiveCode.Listener {
  private record Waiter(BooleanSupplier condition, Runnable action) {}

  /**
   * As {@code a.B} and {@code a.B#member}, and with "crosses:" before them the types that can
   * cross.
   */
  final SortedSet<String> applicationUses = new TreeSet<>();

  /** Its strings, and the names in genet.xml. */
  final Set<String> applicationTexts = new HashSet<>();

  private final Solver solver;
  private final Set<String> keptClasses = new HashSet<>();
  private final Set<Item> running = new HashSet<>();
  private final Map<String, BooleanSupplier> defined = new HashMap<>();
  private List<Waiter> waiters = new ArrayList<>();

  Findings(Solver solver) {
    this.solver = solver;
  }

  void when(BooleanSupplier condition, Runnable action) {
    waiters.add(new Waiter(condition, action));
    solver.goOn();
  }

  void define(String name, List<String> conditions) {
    defined.put(name, anyOf(conditions));
  }

  /** Makes {@code has:other-packages} hold, unless the application keeps to the given ones. */
  void notePackagesBeyond(List<String> packages) {
    if (applicationUses.stream()
        .filter(use -> !use.contains(":") && !use.contains("#"))
        .anyMatch(name -> !packages.contains(name.substring(0, name.lastIndexOf('.'))))) {
      applicationUses.add("has:other-packages");
    }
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
    if (defined.containsKey(condition)) {
      return defined.get(condition);
    } else if (condition.startsWith("said:")) {
      boolean said =
          applicationTexts.stream()
              .anyMatch(Pattern.compile(condition.substring("said:".length())).asPredicate());
      return () -> said;
    } else if (condition.contains(":")) {
      String use = condition.replaceFirst("^app:", "");
      String prefix = use.replace("*", "");
      boolean holds =
          use.endsWith("*")
              ? !applicationUses.subSet(prefix, prefix + Character.MAX_VALUE).isEmpty()
              : applicationUses.contains(use);
      return () -> holds;
    }
    String owner = condition.replaceFirst("#.*", "").replace('.', '/');
    // Parsing the class is put off, since most conditions never come near holding.
    return () ->
        keptClasses.contains(owner)
            && (condition.contains("#")
                ? JdkRules.itemsOf(solver.program, condition).stream().anyMatch(running::contains)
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
