package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares the code that the build generated with what the boundary table calls for. */
final class GeneratedClasses {
  private static final List<GeneratedKind> KINDS =
      List.of(
          new ExpectedCodecs(),
          new ExpectedStubs(),
          new ExpectedFlows(),
          ExpectedInvoker.ENTRY_METHODS);
  private static final String UNCALLED_FOR = " is not called for by the boundary table.";

  private final boolean tracksTaint;
  private final Set<String> matching = new HashSet<>();
  private final Set<Member> additions = new HashSet<>();
  private final List<String> problems = new ArrayList<>();

  GeneratedClasses(Enclave enclave) {
    this(
        enclave.classes,
        KINDS.stream().flatMap(kind -> kind.expectedIn(enclave).stream()).toList(),
        GeneratedClasses::isGenerated,
        enclave.origin.taintLevel() >= 0);
  }

  /** No class of {@code packed} may have a {@code reserved} name unless it has a blueprint. */
  GeneratedClasses(
      Map<String, ClassFile> packed,
      List<Blueprint> blueprints,
      Predicate<String> reserved,
      boolean tracksTaint) {
    this.tracksTaint = tracksTaint;
    Set<String> expected = new HashSet<>();
    for (Blueprint blueprint : blueprints) {
      if (blueprint.isWhole) {
        expected.add(blueprint.name());
      }
      ClassFile type = packed.get(blueprint.name());
      if (type == null) {
        problems.add(blueprint.name() + " is missing, though the boundary table calls for it.");
      } else {
        check(type, blueprint);
      }
    }
    packed.forEach(
        (name, type) -> {
          if (reserved.test(name) && !expected.contains(name)) {
            problems.add(name + UNCALLED_FOR);
          }
          type.methods.keySet().stream()
              .filter(method -> ExpectedInvoker.isAccessor(method) && !additions.contains(method))
              .forEach(method -> problems.add(method + UNCALLED_FOR));
        });
  }

  /** By its name alone. */
  static boolean isGenerated(String name) {
    return KINDS.stream().anyMatch(kind -> kind.reserves(name));
  }

  /** Whether it is generated, and just as it must be. */
  boolean vouchesFor(String name) {
    return matching.contains(name);
  }

  List<String> problems() {
    return problems;
  }

  private void check(ClassFile packed, Blueprint blueprint) {
    ClassFile expected = blueprint.build();
    // Tracking code is checked less closely, so a class's own word for it does not count.
    boolean woven = tracksTaint && packed.isWoven();
    List<Member> differing = new ArrayList<>();
    Stream<Member> members = membersOf(expected);
    if (blueprint.isWhole) {
      if (!packed.directSupertypes().toList().equals(expected.directSupertypes().toList())
          || woven != packed.isWoven()) {
        differing.add(Member.ofClass(packed.name()));
      }
      members =
          Stream.concat(
              membersOf(packed)
                  .filter(member -> !blueprint.mayHaveTraps || !isTrap(packed, member)),
              members);
    } else {
      additions.addAll(expected.methods.keySet());
    }
    members
        .distinct()
        .filter(member -> !isSame(member, packed, expected, woven))
        .forEach(differing::add);
    differing.forEach(part -> problems.add(part + " is not what the boundary table calls for."));
    if (differing.isEmpty() && blueprint.isWhole) {
      matching.add(packed.name());
    }
  }

  private static Stream<Member> membersOf(ClassFile type) {
    return Stream.concat(type.fields.keySet().stream(), type.methods.keySet().stream());
  }

  private static boolean isTrap(ClassFile type, Member member) {
    return member.isMethod() && type.isTrap(member);
  }

  private static boolean isSame(
      Member member, ClassFile packed, ClassFile expected, boolean woven) {
    return packed.declares(member)
        && expected.declares(member)
        && packed.detailsOf(member).equals(expected.detailsOf(member))
        && (!member.isMethod()
            || Lockstep.isSame(packed.codeOf(member), expected.codeOf(member), woven));
  }
}
