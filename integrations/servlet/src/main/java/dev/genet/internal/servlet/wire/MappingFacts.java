package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** How the container chose the servlet for a request. */
public final class MappingFacts {
  public final @Nullable String matchValue;
  public final @Nullable String pattern;
  public final @Nullable String servletName;
  public final @Nullable String match;

  public MappingFacts(
      @Nullable String matchValue,
      @Nullable String pattern,
      @Nullable String servletName,
      @Nullable String match) {
    this.matchValue = matchValue;
    this.pattern = pattern;
    this.servletName = servletName;
    this.match = match;
  }
}
