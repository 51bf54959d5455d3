package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Symbol;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why something is kept: an edge made at the moment of keeping.
 *
 * @param by what needs it; null where a rule does
 */
public record Reason(Kind kind, @Nullable Item by) {
  public static Reason of(Cause cause, @Nullable Item by) {
    return new Reason(Kind.valueOf(cause.name()), by);
  }

  public Cause cause() {
    return kind.cause;
  }

  public Edge edge() {
    return new Edge(cause(), by == null ? null : Symbol.of(by));
  }

  /** Each once, in their order. */
  public static List<Edge> edgesOf(Collection<Reason> reasons) {
    return reasons.stream().map(Reason::edge).sorted().distinct().toList();
  }

  public enum Kind {
    ENTRY_CLASS,
    SHIELD,
    CALLBACK,
    SHARED_STATIC,
    INCLUDE_RULE,
    RESOURCE_RULE,
    HOST_ROOT,
    CROSSES_BOUNDARY,
    CALLED,
    OVERRIDES_CALLED_METHOD,
    CALLABLE_BY_JDK,
    LINKED,
    INSTANTIATED,
    ACCESSED,
    INITIALIZED,
    NAMED_IN_CODE,
    NAMED_IN_DECLARATION,
    DECLARES_MEMBER,
    SUPERTYPE,
    ANNOTATION,
    LAMBDA,
    ENUM_OR_RECORD,
    REFLECTION,
    DYNAMIC_PROXY,
    SERVICE,
    SECURITY_PROVIDER,
    SERIALIZATION,
    APPLICATION,
    JVM_ROOT,
    NAMED_BY_A_CONSTANT,
    NAMED_IN_NATIVE_CODE,
    LOOKED_UP_BY_THE_JDK;

    private final Cause cause = Cause.valueOf(name());

    boolean isUnseen() {
      return cause.isUnseen();
    }

    public Reason by(Item cause) {
      return new Reason(this, cause);
    }

    public Reason root() {
      return new Reason(this, null);
    }
  }
}
