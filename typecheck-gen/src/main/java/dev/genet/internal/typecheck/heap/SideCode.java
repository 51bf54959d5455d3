package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods that can run on one side, and the program's classes that have instances there. */
public final class SideCode {
  private final Set<MethodInfo> reached;
  private final Set<ClassInfo> instantiated;
  private @Nullable Map<ClassInfo, List<ClassInfo>> bySupertype;

  /** An interface counts as instantiated if a lambda or a dynamic proxy implements it. */
  public SideCode(Set<MethodInfo> reached, Set<ClassInfo> instantiated) {
    this.reached = reached;
    this.instantiated = instantiated;
  }

  public Set<MethodInfo> reached() {
    return reached;
  }

  /** Those that have both types. */
  public List<ClassInfo> instancesOf(ClassInfo type, ClassInfo other) {
    List<ClassInfo> all = instancesOf(type);
    return other == type || other.node().superName == null
        ? all
        : all.stream().filter(one -> one.supertypes().contains(other)).toList();
  }

  public List<ClassInfo> instancesOf(ClassInfo type) {
    if (bySupertype == null) {
      bySupertype = new HashMap<>();
      for (ClassInfo made : instantiated) {
        for (ClassInfo parent : made.supertypes()) {
          bySupertype.computeIfAbsent(parent, key -> new ArrayList<>()).add(made);
        }
      }
    }
    return bySupertype.getOrDefault(type, List.of());
  }
}
