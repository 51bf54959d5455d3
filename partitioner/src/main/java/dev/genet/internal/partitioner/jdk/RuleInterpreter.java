package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.typeflow.Assumptions;
import dev.genet.internal.partitioner.typeflow.Closings;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives the statements of {@code shredding.txt} their effect. */
final class RuleInterpreter {
  private static final Reason JVM = Reason.root(Cause.JVM_ROOT);

  private final JdkAnalysis analysis;

  RuleInterpreter(JdkAnalysis analysis) {
    this.analysis = analysis;
  }

  void apply(Statement statement) {
    BooleanSupplier holds = analysis.conditions.anyOf(statement.conditions());
    List<String> subjects = statement.subjects();
    switch (statement.verb()) {
      case "define" -> analysis.conditions.define(subjects.get(0), holds);
      case "besides" ->
          analysis.conditions.define(
              subjects.get(0),
              new OtherUses(
                  analysis.solver, subjects.get(1), subjects.subList(2, subjects.size())));
      case "cut" -> {
        List<MethodInfo> callers = methodsOf(subjects.subList(0, 1));
        List<NamePattern> uses =
            subjects.stream().skip(1).flatMap(use -> NamePattern.parse(use, "").stream()).toList();
        closeUnless(holds, closings -> closings.cut(callers, uses));
      }
      case "simplify" ->
          closeUnless(
              holds,
              closings ->
                  closings.simplify(
                      methodsOf(subjects.subList(1, subjects.size())), hookOf(statement)));
      case "plain", "deserialize" -> {} // These shape the demand.
      case "whole" -> analysis.implicit.keptWhole.addAll(statement.patterns());
      case "table" -> analysis.names.tables.addAll(subjects);
      case "watch" -> {
        MethodInfo hook = hookOf(statement);
        methodsOf(subjects.subList(1, subjects.size()))
            .forEach(method -> analysis.watched.put(method, hook));
      }
      case "null" -> fixUnless(holds, subjects, Assumptions.NULL);
      case "false" -> fixUnless(holds, subjects, 0);
      case "varies" -> analysis.assumptions.varying.addAll(itemsOf(subjects));
      case "borrow" -> analysis.assumptions.borrowing.addAll(statement.patterns());
      case "pure" -> analysis.assumptions.pureModules.addAll(subjects);
      case "escape" -> itemsOf(subjects).forEach(type -> analysis.code.escapeAll(type.owner()));
      case "close" -> closeUnless(holds, closings -> closings.close(itemsOf(subjects)));
      default ->
          analysis.conditions.when(
              () -> statement.conditions().isEmpty() || holds.getAsBoolean(),
              () -> {
                Reason reason = reasonFor(statement);
                subjects.forEach(subject -> keep(statement.verb(), subject, reason));
              });
    }
  }

  private void keep(String verb, String subject, Reason reason) {
    String plain = subject.replace(ShreddingRules.OPTIONAL, "");
    switch (verb) {
      case "use" ->
          ShreddingRules.itemsOf(analysis.solver.program, subject)
              .forEach(item -> ReflectiveUse.ofWhole(analysis.solver, item, reason));
      case "run" ->
          methodsOf(List.of(subject)).forEach(method -> analysis.solver.reach(method, reason));
      case "name" ->
          analysis.algorithms.include(Objects.requireNonNull(Named.parse(plain, "")), reason);
      case "bundle" -> analysis.names.keepBundle(plain, reason);
      case "load" -> analysis.services.load(plain.replace('.', '/'), reason);
      case "file" -> analysis.names.homeFiles.add(plain);
      case "remake" -> analysis.implicit.remakeExceptions();
      case "modes" -> analysis.varHandles.callAll(reason);
      case "serialize" ->
          analysis.implicit.serialize(type -> type.toString().startsWith(subject.replace("*", "")));
      default -> itemsOf(List.of(subject)).forEach(type -> keep(verb, type.owner(), reason));
    }
  }

  private void keep(String verb, ClassInfo type, Reason reason) {
    analysis.solver.keep(type, reason);
    if (!verb.equals("initialize")) {
      type.fields().forEach(field -> analysis.solver.keep(field, reason));
    }
    switch (verb) {
      case "layout" -> {}
      case "initialize" -> analysis.solver.initialize(type, type);
      case "make" -> analysis.solver.instantiate(type, reason);
      case "throw" ->
          Stream.of(
                  "",
                  "Ljava/lang/String;",
                  "Ljava/lang/Throwable;",
                  "Ljava/lang/String;Ljava/lang/Throwable;")
              .flatMap(
                  parameters -> Stream.ofNullable(type.declared("<init>(" + parameters + ")V")))
              .forEach(constructor -> analysis.solver.use(constructor, reason));
      default -> throw new IllegalStateException("No such verb: " + verb);
    }
  }

  /** Names the method that brought the statement into force, if one did. */
  private Reason reasonFor(Statement statement) {
    return statement.conditions().stream()
        .filter(
            condition -> condition.contains("#") && !ShreddingRules.isAboutApplication(condition))
        .flatMap(condition -> ShreddingRules.itemsOf(analysis.solver.program, condition).stream())
        .filter(analysis.solver.reached()::contains)
        .findFirst()
        .map(user -> new Reason(Cause.LOOKED_UP_BY_THE_JDK, user))
        .orElse(statement.conditions().isEmpty() ? JVM : Reason.root(Cause.LOOKED_UP_BY_THE_JDK));
  }

  private void fixUnless(BooleanSupplier holds, List<String> subjects, Object value) {
    if (!holds.getAsBoolean()) {
      itemsOf(subjects).forEach(member -> analysis.assumptions.fixed.put(member, value));
    }
  }

  /** {@code close} returns what opens it again. */
  private void closeUnless(BooleanSupplier holds, Function<Closings, Runnable> close) {
    if (!holds.getAsBoolean()) {
      analysis.conditions.when(holds, close.apply(analysis.code.closings));
    }
  }

  private MethodInfo hookOf(Statement statement) {
    return methodsOf(List.of(ShreddingRules.HOOKS + statement.subjects().get(0))).get(0);
  }

  private List<Item> itemsOf(List<String> subjects) {
    return subjects.stream()
        .flatMap(subject -> ShreddingRules.itemsOf(analysis.solver.program, subject).stream())
        .toList();
  }

  private List<MethodInfo> methodsOf(List<String> subjects) {
    return itemsOf(subjects).stream()
        .filter(MethodInfo.class::isInstance)
        .map(MethodInfo.class::cast)
        .toList();
  }
}
