package dev.genet.internal.model.plan;

import java.util.Locale;

/** How one item needs another, or which kind of root keeps it. Reports print these names. */
public enum Cause {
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
  LOOKED_UP_BY_THE_JDK,
  METADATA,
  MODEL,
  LISTED_BY_REFLECTION,
  INFERRED_LOOKUP,
  COMPUTED_NAME,
  NAMED_IN_A_RESOURCE,
  NATIVE_METHOD,
  CHECKS_ITS_OWN_JAR,
  DEFAULT_CHARSET,
  INTEGRATION,
  GENERATED_CODE;

  /** Whether such a use hides where its arguments come from and where its results go. */
  public boolean isUnseen() {
    return switch (this) {
      case INCLUDE_RULE,
          HOST_ROOT,
          REFLECTION,
          SERVICE,
          SECURITY_PROVIDER,
          SERIALIZATION,
          NAMED_IN_NATIVE_CODE,
          METADATA,
          MODEL,
          LISTED_BY_REFLECTION,
          INFERRED_LOOKUP,
          COMPUTED_NAME,
          NAMED_IN_A_RESOURCE,
          CHECKS_ITS_OWN_JAR ->
          true;
      default -> false;
    };
  }

  /** Whether it asks for a declaration only, and never for code or instances. */
  public boolean onlyNames() {
    return switch (this) {
      case LINKED,
          NAMED_IN_CODE,
          NAMED_IN_DECLARATION,
          DECLARES_MEMBER,
          SUPERTYPE,
          LISTED_BY_REFLECTION ->
          true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
