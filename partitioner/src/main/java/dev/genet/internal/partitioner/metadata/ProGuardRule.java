package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Reason;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of ProGuard's {@code -keep} options.
 *
 * @param condition that of the {@code -if} before it
 * @param source its file and line
 */
record ProGuardRule(
    Kind kind, @Nullable ClassSpecification condition, ClassSpecification wanted, String source)
    implements KeepRule {
  enum Kind {
    CLASSES,
    MEMBERS,
    CLASSES_WITH_MEMBERS
  }

  @Override
  public void apply(Scope scope) {
    if (condition == null) {
      keep(scope, List.of(), null);
      return;
    }
    for (ClassInfo type : scope.kept()) {
      List<String> captures = condition.match(type, List.of());
      if (captures != null) {
        condition
            .matchMembers(type, captures, member -> isUsed(member, scope))
            .forEach(all -> keep(scope, all, type));
      }
    }
  }

  private static boolean isUsed(Item member, Scope scope) {
    boolean hasCode = member instanceof MethodInfo && !member.isAbstract();
    return (hasCode ? scope.keeper().solver.reached() : scope.keeper().solver.kept())
        .contains(member);
  }

  private void keep(Scope scope, List<String> before, @Nullable ClassInfo cause) {
    Guesses keeper = scope.keeper();
    for (ClassInfo type : candidates(scope, before, cause != null)) {
      List<String> captures = wanted.match(type, before);
      if (captures == null
          || (kind == Kind.CLASSES_WITH_MEMBERS
              && wanted.matchMembers(type, captures, any -> true).isEmpty())) {
        continue;
      }
      Reason reason =
          new Reason(
              Cause.METADATA, cause != null ? cause : kind == Kind.MEMBERS ? type : null, source);
      if (kind != Kind.MEMBERS) {
        keeper.load(type, reason);
        // As ProGuard does.
        Stream.ofNullable(type.declared("<init>()V"))
            .forEach(constructor -> keeper.use(constructor, reason));
      }
      ClassSpecification.membersOf(type)
          .filter(
              member ->
                  wanted.members().stream().anyMatch(each -> each.match(member, captures) != null))
          .forEach(member -> keeper.use(member, reason));
    }
  }

  /**
   * A name that begins with a wildcard would match much that only the host uses, so it is tried on
   * fewer classes.
   */
  private List<ClassInfo> candidates(Scope scope, List<String> captures, boolean conditional) {
    boolean mayAdd = kind != Kind.MEMBERS && (conditional || scope.loadsClasses());
    Set<ClassInfo> found = new LinkedHashSet<>();
    for (ClassSpecification.Name name : wanted.names()) {
      String prefix = name.excluded() ? "" : name.pattern().prefix(captures).replace('.', '/');
      if (prefix.isEmpty()) {
        found.addAll(scope.kept());
        found.addAll(mayAdd ? scope.nearby().get() : List.of());
      } else {
        Collection<String> names =
            name.pattern().isLiteral()
                ? List.of(prefix)
                : scope
                    .keeper()
                    .program
                    .classPath()
                    .classes()
                    .subMap(prefix, prefix + Character.MAX_VALUE)
                    .keySet();
        names.stream()
            .flatMap(
                each ->
                    Stream.ofNullable(mayAdd ? scope.keeper().find(each) : scope.classIfKept(each)))
            .filter(type -> !type.isPlatform())
            .forEach(found::add);
      }
    }
    return List.copyOf(found);
  }
}
