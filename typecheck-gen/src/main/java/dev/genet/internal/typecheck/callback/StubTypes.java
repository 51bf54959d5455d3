package dev.genet.internal.typecheck.callback;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that stubs are made of: those of the {@code Callback} rules, and their subtypes that an
 * input declares. An object's stub has all of them that the object has, wherever it is passed, so
 * that it keeps one identity.
 */
public final class StubTypes {
  private final Configuration configuration;
  private final CallbackRules rules;
  private final Set<ClassInfo> all = new TreeSet<>(Comparator.comparing(ClassInfo::name));

  private final Set<Flow> flows = EnumSet.noneOf(Flow.class);

  public StubTypes(Configuration configuration) {
    this.configuration = configuration;
    rules = configuration.boundary().callbacks();
    all.addAll(rules.types().keySet());
  }

  /** Says that some input has this declared type. */
  public void declare(ClassInfo type) {
    Stream.ofNullable(Flow.declaredAs(type.name())).forEach(flows::add);
    if (CallbackRules.canBeStubbed(type)
        && !configuration.isEntryOrSubclass(type)
        && !Collections.disjoint(type.supertypes(), rules.types().keySet())) {
      all.add(type);
    }
  }

  /** The kinds of flow that inputs declare. A view. */
  public Set<Flow> flows() {
    return Collections.unmodifiableSet(flows);
  }

  /** A view. */
  public Set<ClassInfo> all() {
    return Collections.unmodifiableSet(all);
  }

  /** The stub that has all these types that a class has. */
  public StubType ofAll(ClassInfo made) {
    return StubType.of(made.supertypes().stream().filter(all::contains).toList());
  }

  /**
   * The stub of an instance of a class, or null if it does not stay on the host.
   *
   * @param ruled the types of the rules that hold at its path
   */
  public @Nullable StubType of(ClassInfo made, ClassInfo declared, Collection<ClassInfo> ruled) {
    if (configuration.isEntryOrSubclass(made)
        || !made.supertypes().contains(declared)
        || ruled.stream().noneMatch(type -> CallbackRules.keeps(type, made, declared))) {
      return null;
    }
    StubType whole = ofAll(made);
    StubType stub =
        whole.canExist()
            ? whole
            : StubType.of(
                whole.types().stream()
                    .filter(type -> type.supertypes().contains(declared))
                    .limit(1)
                    .toList());
    return stub.supertypes().contains(declared) ? stub : null;
  }
}
