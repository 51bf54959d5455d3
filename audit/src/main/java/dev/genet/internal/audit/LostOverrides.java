package dev.genet.internal.audit;

import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the overrides without which a kept class would run other code than its original does. */
final class LostOverrides {
  private static final int VALUE = 2;

  /** A later JDK has more methods, which the enclave's never calls. */
  private static final boolean KNOWS_THE_JDK = Runtime.version().feature() == 17;

  private LostOverrides() {}

  static Set<Member> of(Enclave enclave, Map<String, ClassFile> originals) {
    Set<String> made = new TreeSet<>();
    Map<String, Set<Member>> called = new HashMap<>();
    Consumer<Member> call =
        target -> called.computeIfAbsent(target.owner(), key -> new HashSet<>()).add(target);
    enclave.boundary.classes().stream()
        .filter(listed -> listed.inbound() && listed.role() == VALUE)
        .forEach(listed -> made.add(listed.name()));
    for (Member door : enclave.boundary.methods()) {
      call.accept(door);
      if (door.name().equals("<init>")) {
        made.add(enclave.boundary.shields().getOrDefault(door.owner(), door.owner()));
      }
    }
    for (ClassFile type : enclave.programClasses().toList()) {
      for (Listing.Reference use :
          type.kept().flatMap(method -> type.codeOf(method).references.stream()).toList()) {
        if (use.use() == Listing.Use.MAKES) {
          made.add(use.target().owner());
        } else if (use.use() == Listing.Use.CALLS_VIRTUALLY) {
          call.accept(use.target());
        }
      }
    }
    // A class whose supertype is missing cannot load, here or in the original.
    made.removeIf(
        type ->
            !enclave.supertypesOf(type).stream()
                .allMatch(
                    parent -> enclave.classes.containsKey(parent) || JdkMethods.isJdks(parent)));
    Set<Member> lost = new TreeSet<>(Comparator.comparing(Member::toString));
    for (String type : made) {
      for (String parent :
          originals.containsKey(type) ? enclave.supertypesOf(type) : Set.<String>of()) {
        boolean ofJdk = KNOWS_THE_JDK && enclave.isForeign(parent);
        Stream.concat(
                called.getOrDefault(parent, Set.of()).stream(),
                ofJdk ? JdkMethods.overridableIn(parent) : Stream.empty())
            .filter(method -> isVirtual(originals.get(enclave.resolve(method).owner()), method))
            .flatMap(method -> Stream.ofNullable(selected(originals, type, method)))
            .filter(
                method ->
                    !Objects.requireNonNull(enclave.classes.get(method.owner())).declares(method))
            .forEach(lost::add);
      }
    }
    return lost;
  }

  /** The original's method that a call on an instance of the class runs. */
  private static @Nullable Member selected(
      Map<String, ClassFile> originals, String type, Member method) {
    return Stream.iterate(
            originals.get(type),
            Objects::nonNull,
            owner -> originals.get(owner.parsed.getSuperclassName()))
        .limit(originals.size())
        .filter(owner -> owner.declares(method) && isVirtual(owner, method))
        .map(owner -> method.in(owner.name()))
        .findFirst()
        .orElse(null);
  }

  private static boolean isVirtual(@Nullable ClassFile owner, Member method) {
    return !method.name().equals("<init>")
        && (owner == null
            || !owner.declares(method)
            || (owner.methodOf(method.in(owner.name())).getAccessFlags()
                    & (Modifier.PRIVATE | Modifier.STATIC))
                == 0);
  }
}
