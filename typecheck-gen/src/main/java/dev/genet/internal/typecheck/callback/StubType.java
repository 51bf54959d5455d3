package dev.genet.internal.typecheck.callback;

import dev.genet.internal.model.code.ClassInfo;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/** What a stub extends and implements: at most one class, and then interfaces in a fixed order. */
public record StubType(List<ClassInfo> types) {
  private static final String SUFFIX = "$GenetStub";

  /** The most specific stubs first. */
  public static final Comparator<StubType> ORDER =
      Comparator.comparing((StubType stub) -> -stub.supertypes().size())
          .thenComparing(StubType::name);

  /** Leaves out each type that another implies. */
  public static StubType of(Collection<ClassInfo> types) {
    return new StubType(
        types.stream()
            .distinct()
            .filter(
                type ->
                    types.stream()
                        .noneMatch(other -> other != type && other.supertypes().contains(type)))
            .sorted(Comparator.comparing(ClassInfo::isInterface).thenComparing(ClassInfo::name))
            .toList());
  }

  public Set<ClassInfo> supertypes() {
    Set<ClassInfo> all = new LinkedHashSet<>();
    types.forEach(type -> all.addAll(type.supertypes()));
    return all;
  }

  /** It lies in the package of a type that only its own package can see, or else of the first. */
  public String name() {
    ClassInfo home =
        types.stream()
            .filter(type -> !type.has(Opcodes.ACC_PUBLIC))
            .findFirst()
            .orElse(types.get(0));
    // Only the JDK may add classes to its packages.
    return (home.isPlatform() ? "genet/generated/" : "")
        + home.name()
        + SUFFIX
        + types.stream()
            .filter(type -> type != home)
            .map(type -> "$" + type.name().replace('/', '_'))
            .collect(Collectors.joining());
  }

  /** Whether one class can see all the types. */
  boolean canExist() {
    return types.stream()
            .filter(type -> !type.has(Opcodes.ACC_PUBLIC))
            .map(ClassInfo::packageName)
            .distinct()
            .count()
        <= 1;
  }

  @Override
  public String toString() {
    return types.stream().map(ClassInfo::toString).collect(Collectors.joining(" and "));
  }
}
