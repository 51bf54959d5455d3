package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.base.Watch;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.partitioner.reach.Reason;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the statements of {@code shredding.txt} their effect. */
final class Verbs {
  private static final Reason JVM = Reason.Kind.JVM_ROOT.root();

  private final JdkSide side;

  Verbs(JdkSide side) {
    this.side = side;
  }

  void apply(Statement statement) {
    BooleanSupplier holds = side.findings.anyOf(statement.conditions());
    List<String> subjects = statement.subjects();
    switch (statement.verb()) {
      case "define" -> side.findings.define(subjects.get(0), statement.conditions());
      case "plain" -> side.findings.notePackagesBeyond(subjects);
      case "table" -> side.names.tables.addAll(subjects);
      case "watch" -> {
        MethodInfo hook = methodsOf(List.of(Watch.class.getName() + "#" + subjects.get(0))).get(0);
        methodsOf(subjects.subList(1, subjects.size()))
            .forEach(method -> side.watched.put(method, hook));
      }
      case "null" -> fixUnless(holds, subjects, Flow.NULL);
      case "false" -> fixUnless(holds, subjects, 0);
      case "varies" -> fixUnless(holds, subjects, null);
      case "close" -> {
        List<Item> items = itemsOf(subjects);
        items.forEach(side.code::close);
        side.findings.when(holds, () -> items.forEach(side.code::open));
      }
      default ->
          side.findings.when(
              () -> statement.conditions().isEmpty() || holds.getAsBoolean(),
              () -> {
                Reason reason = reasonFor(statement);
                subjects.forEach(subject -> keep(statement.verb(), subject, reason));
              });
    }
  }

  private void keep(String verb, String subject, Reason reason) {
    switch (verb) {
      case "use" ->
          JdkRules.itemsOf(side.solver.program, subject)
              .forEach(item -> JdkSide.useWholly(side.solver, item, reason));
      case "name" -> {
        boolean unused = side.keep(Objects.requireNonNull(Named.parse(subject, "")), reason);
      }
      case "bundle" -> side.names.keepBundle(subject, reason);
      case "load" -> side.services.load(subject.replace('.', '/'), reason);
      case "file" -> side.names.homeFiles.add(subject);
      case "remake" -> side.implicit.remakeExceptions();
      case "modes" -> side.varHandles.callAll(reason);
      case "serialize" ->
          side.implicit.serialize(type -> type.toString().startsWith(subject.replace("*", "")));
      case "deserialize" -> deserialize(reason);
      default -> itemsOf(List.of(subject)).forEach(type -> keep(verb, type.owner(), reason));
    }
  }

  private void keep(String verb, ClassInfo type, Reason reason) {
    side.solver.keep(type, reason);
    type.fields().forEach(field -> side.solver.keep(field, reason));
    switch (verb) {
      case "layout" -> {}
      case "initialize" -> side.solver.initialize(type, type);
      case "make" -> side.solver.instantiate(type, reason);
      case "throw" ->
          Stream.of(
                  "",
                  "Ljava/lang/String;",
                  "Ljava/lang/Throwable;",
                  "Ljava/lang/String;Ljava/lang/Throwable;")
              .flatMap(
                  parameters -> Stream.ofNullable(type.declared("<init>(" + parameters + ")V")))
              .forEach(constructor -> side.solver.use(constructor, reason));
      default -> throw new IllegalStateException("No such verb: " + verb);
    }
  }

  /**
   * A stream may hold any class. Those that the application does not name are missed, by their
   * side.names.
   */
  private void deserialize(Reason reason) {
    side.slice.platformClasses().stream()
        .map(type -> side.solver.program.find(type.name()))
        .filter(Objects::nonNull)
        .filter(type -> !type.isAbstract() && type.isSubtypeOf("java/io/Serializable"))
        .forEach(type -> side.solver.instantiate(type, reason));
  }

  /** Names the method that brought the statement into force, if one did. */
  private Reason reasonFor(Statement statement) {
    return statement.conditions().stream()
        .filter(condition -> condition.contains("#") && !condition.contains(":"))
        .flatMap(condition -> JdkRules.itemsOf(side.solver.program, condition).stream())
        .filter(side.solver.reached::containsKey)
        .findFirst()
        .map(Reason.Kind.LOOKED_UP_BY_THE_JDK::by)
        .orElse(statement.conditions().isEmpty() ? JVM : Reason.Kind.LOOKED_UP_BY_THE_JDK.root());
  }

  private void fixUnless(BooleanSupplier holds, List<String> subjects, @Nullable Object value) {
    if (!holds.getAsBoolean()) {
      itemsOf(subjects).forEach(member -> side.fixed.fix(member, value));
    }
  }

  private List<Item> itemsOf(List<String> subjects) {
    return subjects.stream()
        .flatMap(subject -> JdkRules.itemsOf(side.solver.program, subject).stream())
        .toList();
  }

  private List<MethodInfo> methodsOf(List<String> subjects) {
    return itemsOf(subjects).stream()
        .filter(MethodInfo.class::isInstance)
        .map(MethodInfo.class::cast)
        .toList();
  }
}
