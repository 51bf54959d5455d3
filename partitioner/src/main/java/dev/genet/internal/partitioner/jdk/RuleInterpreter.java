package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.ConstantPropagation;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.partitioner.reach.Reason;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
      case "define" -> analysis.conditions.define(subjects.get(0), statement.conditions());
      case "plain", "deserialize" -> {} // These shape the demand.
      case "whole" -> analysis.implicit.keptWhole.addAll(statement.patterns());
      case "table" -> analysis.names.tables.addAll(subjects);
      case "watch" -> {
        MethodInfo hook = methodsOf(List.of(ShreddingRules.HOOKS + subjects.get(0))).get(0);
        methodsOf(subjects.subList(1, subjects.size()))
            .forEach(method -> analysis.watched.put(method, hook));
      }
      case "null" -> fixUnless(holds, subjects, ConstantPropagation.NULL);
      case "false" -> fixUnless(holds, subjects, 0);
      case "varies" -> fixUnless(holds, subjects, null);
      case "close" -> {
        List<Item> items = itemsOf(subjects);
        items.forEach(analysis.code::close);
        analysis.conditions.when(holds, () -> items.forEach(analysis.code::open));
      }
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

  private void fixUnless(BooleanSupplier holds, List<String> subjects, @Nullable Object value) {
    if (!holds.getAsBoolean()) {
      itemsOf(subjects).forEach(member -> analysis.fixed.fix(member, value));
    }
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
