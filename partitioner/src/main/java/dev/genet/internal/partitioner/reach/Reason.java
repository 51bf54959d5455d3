package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.Item;
import org.jspecify.annotations.Nullable;

/**
 * Why something is kept: an edge made at the moment of keeping.
 *
 * @param by what needs it; null where a rule does
 */
public record Reason(Kind kind, @Nullable Item by) {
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

    boolean isUnseen() {
      return switch (this) {
        case INCLUDE_RULE, HOST_ROOT, REFLECTION, SERVICE, SECURITY_PROVIDER, SERIALIZATION -> true;
        default -> false;
      };
    }

    public Reason by(Item cause) {
      return new Reason(this, cause);
    }

    public Reason root() {
      return new Reason(this, null);
    }
  }
}
