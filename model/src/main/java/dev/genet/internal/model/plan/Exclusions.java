package dev.genet.internal.model.plan;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.ExcludeReader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code Exclude} rules leave out. A class stands for all its methods, and a method for
 * its overrides too.
 *
 * @param patterns for each class or method, the text of the rule that covers it
 */
public record Exclusions(SortedMap<Symbol, String> patterns) {
  public static final Exclusions NONE = new Exclusions(new TreeMap<>());

  public Exclusions {
    patterns = Frozen.map(patterns);
  }

  public static Exclusions of(Configuration configuration) {
    SortedMap<Symbol, String> patterns = new TreeMap<>();
    configuration.excluded().forEach((item, text) -> patterns.put(Symbol.of(item), text));
    return new Exclusions(patterns);
  }

  public Exclusions ofClasses(Predicate<String> internalNames) {
    SortedMap<Symbol, String> some = new TreeMap<>(patterns);
    some.keySet().removeIf(item -> !internalNames.test(item.owner()));
    return new Exclusions(some);
  }

  public boolean covers(MethodInfo method) {
    return ruleFor(method) != null;
  }

  public @Nullable String ruleFor(MethodInfo method) {
    if (patterns.isEmpty()) {
      return null;
    }
    Stream<? extends Item> overridden =
        method.isVirtual()
            ? method.owner().supertypes().stream()
                .flatMap(parent -> Stream.ofNullable(parent.declared(method.signature())))
                .filter(MethodInfo::isVirtual)
            : Stream.of(method);
    return Stream.concat(Stream.of(method.owner()), overridden)
        .flatMap(item -> Stream.ofNullable(patterns.get(Symbol.of(item))))
        .findFirst()
        .map(ExcludeReader::ruleOf)
        .orElse(null);
  }
}
