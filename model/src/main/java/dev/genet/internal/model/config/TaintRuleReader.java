package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Reads {@code Taint}, {@code Secret} and {@code Declassify}. */
final class TaintRuleReader {
  private final Names names;
  private final Diagnostics diagnostics;
  private final Set<Item> secrets = new HashSet<>();
  private final Set<MethodInfo> declassifiers = new HashSet<>();
  private TaintRules.@Nullable Mode mode = TaintRules.Mode.OFF;
  private boolean namesSources;

  TaintRuleReader(Names names, Diagnostics diagnostics) {
    this.names = names;
    this.diagnostics = diagnostics;
  }

  /** Without a {@code Secret}, the instance fields of {@code secretByDefault} are the sources. */
  TaintRules read(List<Rule> rules, Stream<ClassInfo> secretByDefault) {
    rules.stream().filter(rule -> rule.is(RuleKind.TAINT)).forEach(this::readMode);
    for (Rule rule : rules.stream().filter(any -> !any.is(RuleKind.TAINT)).toList()) {
      if (mode == TaintRules.Mode.OFF) {
        diagnostics.error(
            rule.place(),
            "<"
                + rule.name()
                + "> does nothing while taint tracking is off. Add <Taint>explicit</Taint>, or remove the rule. [GEN130]");
      } else if (rule.is(RuleKind.SECRET)) {
        readSecret(rule);
      } else {
        readDeclassifier(rule);
      }
    }
    boolean byDefault = mode != TaintRules.Mode.OFF && secrets.isEmpty();
    if (byDefault) {
      secretByDefault
          .flatMap(TaintRuleReader::fieldsOf)
          .filter(field -> !field.isStatic())
          .forEach(secrets::add);
    }
    return new TaintRules(
        mode == null ? TaintRules.Mode.OFF : mode,
        namesSources,
        sorted(secrets),
        byDefault,
        sorted(declassifiers));
  }

  private void readMode(Rule rule) {
    mode =
        Arrays.stream(TaintRules.Mode.values())
            .filter(known -> known.toString().equalsIgnoreCase(rule.text()))
            .findAny()
            .orElse(null);
    if (mode == null) {
      String suggestion =
          Spelling.suggest(rule.text(), ((Values.Choice) RuleKind.TAINT.text).words());
      diagnostics.error(
          rule.place(),
          "<Taint> cannot be \""
              + rule.text()
              + "\"."
              + (suggestion.isEmpty() ? " Use off, explicit or implicit." : suggestion)
              + " [GEN104]");
    } else {
      namesSources = new Quantities(rule, diagnostics).flag("nameSources");
    }
  }

  private void readSecret(Rule rule) {
    List<? extends Item> found = names.findIncluded(rule);
    List<Item> members =
        found.stream()
            .<Item>flatMap(
                item ->
                    item instanceof ClassInfo type
                        ? ownLineage(type).flatMap(TaintRuleReader::fieldsOf)
                        : Stream.of(item))
            .filter(item -> !(item instanceof MethodInfo method) || hasResult(method))
            .toList();
    String problem =
        !found.isEmpty() && members.isEmpty()
            ? rule.text()
                + " has no field of the application that can change, and no result. Name one that holds the secret. [GEN131]"
            : null;
    for (Item member : members) {
      if (member instanceof FieldInfo field && field.owner().isPlatform()) {
        problem =
            field
                + " belongs to the JDK. Name the application's field that holds the object. [GEN111]";
      } else if (member instanceof FieldInfo field && isConstant(field)) {
        problem =
            field
                + " is a constant: the compiler copies it to where it is used, and enclave.jar shows it to all. Let the enclave make it, or provision it. [GEN131]";
      } else if (member instanceof MethodInfo method && method.has(Opcodes.ACC_NATIVE)) {
        problem = nativeProblem(method);
      }
    }
    if (problem != null) {
      diagnostics.error(rule.place(), problem);
    }
    secrets.addAll(members);
  }

  private void readDeclassifier(Rule rule) {
    if (!rule.text().contains("#")) {
      diagnostics.error(
          rule.place(),
          "<Declassify> names a method. Write it as " + rule.text() + "#method. [GEN132]");
      return;
    }
    List<? extends Item> found = names.findIncluded(rule);
    List<MethodInfo> methods =
        found.stream()
            .filter(MethodInfo.class::isInstance)
            .map(MethodInfo.class::cast)
            .filter(TaintRuleReader::hasResult)
            .toList();
    if (!found.isEmpty() && methods.isEmpty()) {
      diagnostics.error(
          rule.place(),
          rule.text()
              + " is no method with a result, and only a result is declassified. Name the method that returns the value. [GEN132]");
    }
    methods.stream()
        .filter(method -> method.has(Opcodes.ACC_NATIVE))
        .forEach(method -> diagnostics.error(rule.place(), nativeProblem(method)));
    declassifiers.addAll(methods);
  }

  private static String nativeProblem(MethodInfo method) {
    return method + " is native. Call it from a method of the application, and name that. [GEN132]";
  }

  private static Stream<ClassInfo> ownLineage(ClassInfo type) {
    return type.lineage().stream().filter(owner -> !owner.isPlatform());
  }

  /** Those that the programmer wrote, and that the compiler has not copied elsewhere. */
  private static Stream<FieldInfo> fieldsOf(ClassInfo type) {
    return type.fields().stream()
        .filter(field -> !field.has(Opcodes.ACC_SYNTHETIC) && !isConstant(field));
  }

  private static boolean isConstant(FieldInfo field) {
    return field.node().value != null;
  }

  private static boolean hasResult(MethodInfo method) {
    return !method.descriptor().endsWith(")V");
  }

  private static <T extends Item> List<T> sorted(Collection<T> items) {
    return items.stream().sorted(Comparator.comparing(Object::toString)).toList();
  }
}
