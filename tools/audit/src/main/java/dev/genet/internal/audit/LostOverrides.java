package dev.genet.internal.audit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.bcel.classfile.ClassFormatException;
import org.jspecify.annotations.Nullable;

/** Finds the overrides without which a kept class would run other code than its original does. */
final class LostOverrides {
  private static final int VALUE = 2;

  private LostOverrides() {}

  /** It is a problem too if some could not be looked for. */
  static List<String> problemsOf(
      Enclave enclave, Map<String, ClassFile> originals, @Nullable Path enclavesJdk) {
    try (JdkMethods jdk = JdkMethods.open(enclave, enclavesJdk)) {
      Set<String> unknown = new TreeSet<>();
      List<String> problems = new ArrayList<>();
      find(enclave, originals, jdk, unknown)
          .forEach(method -> problems.add(method + " overrides in the original, and is missing."));
      if (!unknown.isEmpty()) {
        problems.add(
            ("Missing overrides of the JDK's methods could not be looked for, since this Java does not describe"
                    + " %s as JDK %d has it. Pass --jdk with the JDK that the enclave was built with.")
                .formatted(unknown.iterator().next(), enclave.release));
      }
      return problems;
    } catch (IOException | UncheckedIOException | ClassFormatException e) {
      throw new AuditException(
          "The JDK's methods cannot be compared ("
              + e
              + "). Pass --jdk with the JDK that the enclave was built with. [GEN803]");
    }
  }

  private static Set<Member> find(
      Enclave enclave, Map<String, ClassFile> originals, JdkMethods jdk, Set<String> unknown) {
    Set<String> made = new TreeSet<>();
    Map<String, Set<Member>> called = new HashMap<>();
    Consumer<Member> call =
        target -> called.computeIfAbsent(target.owner(), key -> new HashSet<>()).add(target);
    enclave.boundary.classes().stream()
        .filter(listed -> listed.inbound() && listed.role() == VALUE)
        .forEach(listed -> made.add(listed.name()));
    for (Member entryMethod : enclave.boundary.methods()) {
      call.accept(entryMethod);
      if (entryMethod.name().equals("<init>")) {
        made.add(enclave.boundary.shields().getOrDefault(entryMethod.owner(), entryMethod.owner()));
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
                    parent ->
                        enclave.classes.containsKey(parent)
                            || jdk.overridableIn(parent).isPresent()));
    Set<Member> lost = new TreeSet<>(Comparator.comparing(Member::toString));
    for (String type : made) {
      for (String parent :
          originals.containsKey(type) ? enclave.supertypesOf(type) : Set.<String>of()) {
        Optional<List<Member>> ofJdk =
            enclave.isForeign(parent) ? jdk.overridableIn(parent) : Optional.of(List.of());
        if (ofJdk.isEmpty()) {
          unknown.add(parent);
        }
        Stream.concat(
                called.getOrDefault(parent, Set.of()).stream(), ofJdk.orElse(List.of()).stream())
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
