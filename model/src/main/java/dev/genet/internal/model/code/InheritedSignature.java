package dev.genet.internal.model.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A method's generic signature as a subclass sees it, with its supertypes' variables filled in. */
public final class InheritedSignature {
  private InheritedSignature() {}

  /** Null if it has none that can be read. */
  public static @Nullable String of(ClassInfo subclass, MethodInfo method) {
    Declaration seen = declarationOf(subclass, method);
    return seen == null ? null : seen.toMethodSignature();
  }

  static @Nullable Declaration declarationOf(ClassInfo subclass, MethodInfo method) {
    Declaration written = Declaration.parse(method.node().signature);
    if (written == null || method.owner() == subclass) {
      return written;
    }
    Map<String, Map<String, Generic>> bindings = new HashMap<>();
    bindings.put(subclass.name(), Map.of());
    for (ClassInfo type : subclass.supertypes()) {
      Map<String, Generic> own = bindings.getOrDefault(type.name(), Map.of());
      for (Generic direct : Declaration.of(type).types()) {
        if (direct.substitute(own) instanceof Generic.Named use) {
          type.supertypes().stream()
              .filter(parent -> parent.name().equals(use.name()))
              .forEach(parent -> bindings.putIfAbsent(use.name(), bind(parent, use.arguments())));
        }
      }
    }
    return written.substitute(bindings.getOrDefault(method.owner().name(), Map.of()));
  }

  /** A raw use leaves each variable an {@code Object}. */
  private static Map<String, Generic> bind(ClassInfo type, List<Generic> arguments) {
    Map<String, Generic> bound = new HashMap<>();
    for (String variable : Declaration.of(type).variables().keySet()) {
      int index = bound.size();
      bound.put(variable, index < arguments.size() ? arguments.get(index) : Generic.Named.OBJECT);
    }
    return bound;
  }
}
