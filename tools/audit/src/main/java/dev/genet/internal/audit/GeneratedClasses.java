package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the classes that the build generated with those that the boundary table calls for. */
final class GeneratedClasses {
  private static final List<GeneratedKind> KINDS = List.of(new ExpectedCodecs());

  private final Set<String> matching = new HashSet<>();
  private final List<String> problems = new ArrayList<>();

  GeneratedClasses(Enclave enclave) {
    Set<String> expected = new HashSet<>();
    for (GeneratedKind kind : KINDS) {
      for (Blueprint blueprint : kind.expectedIn(enclave)) {
        expected.add(blueprint.name());
        check(enclave, blueprint);
      }
    }
    enclave.classes.keySet().stream()
        .filter(name -> isGenerated(name) && !expected.contains(name))
        .forEach(name -> problems.add(name + " is not called for by the boundary table."));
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

  private void check(Enclave enclave, Blueprint blueprint) {
    String name = blueprint.name();
    ClassFile packed = enclave.classes.get(name);
    if (packed == null) {
      problems.add(name + " is missing, though the boundary table calls for it.");
      return;
    }
    ClassFile expected = blueprint.build();
    // Tracking code is checked less closely, so a class's own word for it does not count.
    boolean woven = enclave.origin.taintLevel() >= 0 && packed.isWoven();
    boolean sameHead =
        packed.directSupertypes().toList().equals(expected.directSupertypes().toList())
            && woven == packed.isWoven();
    List<Member> differing =
        Stream.concat(
                Stream.ofNullable(sameHead ? null : Member.ofClass(name)),
                Stream.of(packed, expected)
                    .flatMap(
                        type ->
                            Stream.concat(
                                type.fields.keySet().stream(), type.methods.keySet().stream()))
                    .distinct()
                    .filter(member -> !isSame(member, packed, expected, woven)))
            .toList();
    differing.forEach(part -> problems.add(part + " is not what the boundary table calls for."));
    if (differing.isEmpty()) {
      matching.add(name);
    }
  }

  private static boolean isSame(
      Member member, ClassFile packed, ClassFile expected, boolean woven) {
    if (!packed.declares(member)
        || !expected.declares(member)
        || !packed.detailsOf(member).equals(expected.detailsOf(member))) {
      return false;
    } else if (!member.isMethod()) {
      return true;
    }
    Listing code = packed.codeOf(member);
    return woven
        ? !code.hasTraps() && Lockstep.isWovenFrom(code, expected.codeOf(member))
        : code.text().equals(expected.codeOf(member).text());
  }
}
