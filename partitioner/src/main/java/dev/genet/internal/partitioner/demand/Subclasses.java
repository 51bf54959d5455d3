package dev.genet.internal.partitioner.demand;

import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.jdk.Subclass;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reduces the application's classes with instances to what the JDK can tell of them. */
final class Subclasses {
  private Subclasses() {}

  static boolean isOwn(ClassInfo type) {
    return type.container() instanceof ClassesInMemory;
  }

  /** An interface among them stands for its lambdas and proxies. */
  static List<Subclass> of(Collection<ClassInfo> instantiated) {
    SortedMap<String, Subclass> bySupertypes = new TreeMap<>();
    for (ClassInfo type : instantiated) {
      if (isOwn(type)) {
        Subclass one = of(type);
        bySupertypes.merge(one.superclass() + one.interfaces(), one, Subclasses::either);
      }
    }
    return List.copyOf(bySupertypes.values());
  }

  private static Subclass of(ClassInfo type) {
    // One whose superclass is missing never loads, but its interfaces count as they do elsewhere.
    ClassInfo superclass = type.lineage().stream().filter(t -> !isOwn(t)).findFirst().orElse(null);
    List<ClassInfo> inherited = type.supertypes().stream().filter(t -> !isOwn(t)).toList();
    SortedSet<String> interfaces = new TreeSet<>();
    inherited.stream()
        .filter(parent -> superclass == null || !superclass.supertypes().contains(parent))
        .forEach(parent -> interfaces.add(parent.name()));
    TreeSet<String> overridden = new TreeSet<>();
    type.supertypes().stream()
        .filter(Subclasses::isOwn)
        .flatMap(owner -> owner.methods().stream())
        .filter(MethodInfo::isVirtual)
        .map(MethodInfo::signature)
        .filter(signature -> inherited.stream().anyMatch(t -> t.declared(signature) != null))
        .filter(signature -> type.select(signature, false).stream().allMatch(m -> isOwn(m.owner())))
        .forEach(overridden::add);
    return new Subclass(
        superclass == null ? "java/lang/Object" : superclass.name(), interfaces, overridden);
  }

  /** It inherits what either does. */
  private static Subclass either(Subclass one, Subclass other) {
    TreeSet<String> overridden = new TreeSet<>(one.overridden());
    overridden.retainAll(other.overridden());
    return new Subclass(one.superclass(), one.interfaces(), overridden);
  }
}
