package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * One line between the braces of a ProGuard rule. A part that is null matches anything.
 *
 * @param parameters each followed by a comma
 */
record MemberSpecification(
    Modifiers modifiers,
    boolean ofFields,
    boolean ofMethods,
    @Nullable Wildcards type,
    @Nullable Wildcards name,
    @Nullable Wildcards parameters) {
  /** The captures so far and then its own, or null if it does not match. */
  @Nullable List<String> match(Item member, List<String> captures) {
    List<String> all = modifiers.match(member, captures);
    if (member instanceof FieldInfo field) {
      return ofFields
          ? step(name, field.name(), step(type, field.type().getClassName(), all))
          : null;
    }
    MethodInfo method = (MethodInfo) member;
    // A wildcard in a name stands for no constructor, though <methods> does.
    if (!ofMethods || method.isInitializer() || (method.isConstructor() && type != null)) {
      return null;
    }
    all =
        step(
            name,
            method.name(),
            step(type, Type.getReturnType(method.descriptor()).getClassName(), all));
    return all == null
        ? null
        : step(
            parameters,
            Stream.of(Type.getArgumentTypes(method.descriptor()))
                .map(each -> each.getClassName() + ",")
                .collect(Collectors.joining()),
            all);
  }

  private static @Nullable List<String> step(
      @Nullable Wildcards pattern, String text, @Nullable List<String> captures) {
    return pattern == null || captures == null ? captures : pattern.match(text, captures);
  }
}
