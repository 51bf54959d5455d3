package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Keeps the algorithms and charsets whose names the code holds. Every provider keeps its whole
 * table, so the JDK chooses as it always does, and then misses the class that it chose.
 */
final class Algorithms {
  private static final Set<String> SMALL = Set.of("MessageDigest", "Mac");

  /**
   * A name such as RSA stands for several types, of which only those count that the code asks for.
   */
  final Set<String> askedTypes = new HashSet<>();

  private final Solver solver;
  private final Implementations table;
  private final Set<String> classNames = new HashSet<>();
  private final Set<Implementation> keptOrWaiting = new HashSet<>();
  private final Map<String, Map<Implementation, Reason>> waitingForType = new HashMap<>();

  Algorithms(Solver solver, Implementations table) {
    this.solver = solver;
    this.table = table;
    for (Implementation one : table.all()) {
      classNames.add(one.className());
      waitingForType.putIfAbsent(one.type(), new LinkedHashMap<>());
    }
  }

  boolean isImplementation(ClassInfo type) {
    return classNames.contains(type.name());
  }

  void ask(String type) {
    Map<Implementation, Reason> waiting = waitingForType.get(type);
    if (waiting != null && askedTypes.add(type)) {
      waiting.forEach(this::keep);
    }
  }

  /** Any string of the application counts. Takes a name in upper case. */
  void onNameInApplication(String name, Reason reason) {
    table.named(name).stream()
        .filter(one -> !one.isCharset())
        .forEach(one -> keepOnceAsked(one, reason));
  }

  /** The names that the application could hold without keeping more. */
  Stream<String> namesWithoutEffect() {
    return table.names().stream()
        .filter(
            name ->
                table.named(name).stream()
                    .allMatch(one -> one.isCharset() || keptOrWaiting.contains(one)));
  }

  /**
   * The JDK's own code is full of names that it only compares or prints, so the class must also ask
   * for that type, unless the type is a small one.
   */
  void onText(String text, MethodInfo holder) {
    Reason reason = new Reason(Cause.NAMED_BY_A_CONSTANT, holder);
    for (String name : Implementations.namesIn(text)) {
      for (Implementation one : table.named(name)) {
        if (one.isCharset()) {
          keep(one, reason);
        } else if (SMALL.contains(one.type()) || asksFor(holder.owner(), one.type())) {
          keepOnceAsked(one, reason);
        }
      }
    }
  }

  void include(Named rule, Reason reason) {
    table.includedBy(rule).forEach(one -> keep(one, reason));
  }

  /** The rule's subject, if the JDK has such an algorithm and it is not kept. */
  List<Named> lacking(String type, String name) {
    return table.named(name.toUpperCase(Locale.ROOT)).stream()
        .filter(one -> one.type().equals(type))
        .filter(
            one ->
                Stream.ofNullable(solver.program.find(one.className()))
                    .anyMatch(made -> !solver.instantiated().contains(made)))
        .map(Implementation::named)
        .toList();
  }

  /** The rule that keeps each class, by its binary name. */
  Map<String, String> rules() {
    Map<String, String> rules = new HashMap<>();
    table
        .all()
        .forEach(
            one -> rules.putIfAbsent(one.className().replace('/', '.'), one.named().toString()));
    return rules;
  }

  private boolean asksFor(ClassInfo holder, String type) {
    ClassInfo host =
        solver.program.get(Objects.requireNonNullElse(holder.node().nestHostClass, holder.name()));
    return Stream.concat(holder.lineage().stream(), Stream.of(host))
        .flatMap(owner -> owner.methods().stream())
        .flatMap(method -> method.instructions(MethodInsnNode.class).stream())
        .anyMatch(call -> Implementation.typeOfferedBy(call.owner, call.name).equals(type));
  }

  private void keepOnceAsked(Implementation one, Reason reason) {
    if (askedTypes.contains(one.type())) {
      keep(one, reason);
    } else {
      keptOrWaiting.add(one);
      Objects.requireNonNull(waitingForType.get(one.type())).putIfAbsent(one, reason);
    }
  }

  private void keep(Implementation one, Reason reason) {
    keptOrWaiting.add(one);
    one.keep(solver, reason);
  }
}
