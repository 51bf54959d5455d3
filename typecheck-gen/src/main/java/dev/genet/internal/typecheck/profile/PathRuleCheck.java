package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.typecheck.callback.StubType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Finds the {@code Allow} and {@code Callback} rules that hold nowhere. It goes by the declared
 * types, so that a rule does not turn into an error as flows change.
 *
 * @param arrived the rules whose paths exist
 * @param applied those whose classes can stand there
 */
record PathRuleCheck(
    BoundaryRules rules,
    Map<BoundaryMethod, List<Root>> roots,
    Set<Allow> arrived,
    Set<Allow> applied,
    Set<StubType> stubs) {
  void run(Diagnostics diagnostics) {
    Stream.concat(rules.allows().stream(), rules.callbacks().atPaths().stream())
        .filter(rule -> !applied.contains(rule))
        .forEach(rule -> diagnostics.error(rule.place(), problemOf(rule)));
    for (ClassInfo type : rules.callbacks().everywhere()) {
      if (stubs.stream().noneMatch(stub -> stub.supertypes().contains(type))
          && !isParameter(type)) {
        diagnostics.error(
            Objects.requireNonNull(rules.callbacks().types().get(type)),
            "No input of an entry method can hold a "
                + type
                + ". Name the type as it is declared. [GEN115]");
      }
    }
  }

  /** Of any member, since one that is not offered today may be tomorrow. */
  private boolean isParameter(ClassInfo type) {
    return roots.keySet().stream()
        .map(BoundaryMethod::entry)
        .distinct()
        .flatMap(entry -> entry.supertypes().stream())
        .flatMap(owner -> owner.methods().stream())
        .anyMatch(
            method ->
                List.of(Type.getArgumentTypes(method.descriptor()))
                    .contains(Type.getObjectType(type.name())));
  }

  private String problemOf(Allow rule) {
    if (arrived.contains(rule)) {
      return rule.type().getClassName()
          + " cannot stand at "
          + rule.path()
          + (rule.staysOnHost()
              ? ". Name the type that is declared there, which must not be final, or a subtype. [GEN117]"
              : ". Name a concrete class that has the declared type there, and that can cross. [GEN117]");
    }
    List<String> names =
        roots.entrySet().stream()
            .filter(entryMethod -> rule.members().contains(entryMethod.getKey().method()))
            .flatMap(entryMethod -> entryMethod.getValue().stream())
            .filter(root -> root.member().endsWith("#" + rule.memberName()))
            .map(Root::name)
            .distinct()
            .toList();
    return "No input of "
        + rule.owner()
        + "#"
        + rule.memberName()
        + " has the path "
        + rule.path()
        + ". Copy it from the refusal or from the report, and see that the member is offered."
        + (names.isEmpty() || names.contains(rule.root())
            ? ""
            : " Paths start with " + String.join(" or ", names) + ".")
        + " [GEN117]";
  }
}
