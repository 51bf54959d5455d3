package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes and members that a ProGuard rule is about.
 *
 * @param names the first that matches decides
 * @param supertype what a class must extend or implement, directly or not
 */
record ClassSpecification(
    Modifiers modifiers,
    List<Name> names,
    @Nullable ClassSpecification supertype,
    List<MemberSpecification> members) {
  record Name(Wildcards pattern, boolean excluded) {}

  /**
   * Leaves the members aside. Returns the captures so far and then its own, or null if it does not
   * match.
   */
  @Nullable List<String> match(ClassInfo type, List<String> captures) {
    List<String> annotated = modifiers.match(type, captures);
    List<String> named = annotated == null ? null : matchName(type.toString(), annotated);
    if (named == null || supertype == null) {
      return named;
    }
    ClassSpecification wanted = supertype;
    return type.supertypes().stream()
        .filter(parent -> parent != type)
        .map(parent -> wanted.match(parent, named))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Nullable List<String> matchName(String className, List<String> captures) {
    for (Name name : names) {
      List<String> all = name.pattern().match(className, captures);
      if (all != null) {
        return name.excluded() ? null : all;
      }
    }
    return names.get(names.size() - 1).excluded() ? captures : null;
  }

  /**
   * The members that a rule can mean: all of the class, and those that it inherits from the class
   * path.
   */
  static Stream<Item> membersOf(ClassInfo type) {
    return type.supertypes().stream()
        .filter(owner -> owner == type || !owner.isPlatform())
        .flatMap(
            owner ->
                Stream.concat(
                    owner.fields().stream(),
                    owner.methods().stream()
                        .filter(method -> owner == type || !method.isConstructor())));
  }

  /**
   * The captures of each way in which every member specification matches one of the members that
   * pass the test.
   */
  List<List<String>> matchMembers(ClassInfo type, List<String> captures, Predicate<Item> counts) {
    List<List<String>> ways = List.of(captures);
    for (MemberSpecification wanted : members) {
      ways =
          ways.stream()
              .flatMap(
                  before ->
                      membersOf(type).filter(counts).map(member -> wanted.match(member, before)))
              .filter(Objects::nonNull)
              .distinct()
              .toList();
    }
    return ways;
  }
}
