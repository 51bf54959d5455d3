package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.MappingFacts;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.MappingMatch;
import org.jspecify.annotations.Nullable;

/** How the container chose the servlet for a request. */
final class Mapping implements HttpServletMapping {
  private final MappingFacts description;

  Mapping(MappingFacts description) {
    this.description = description;
  }

  @Override
  public @Nullable String getMatchValue() {
    return description.matchValue;
  }

  @Override
  public @Nullable String getPattern() {
    return description.pattern;
  }

  @Override
  public @Nullable String getServletName() {
    return description.servletName;
  }

  @Override
  public @Nullable MappingMatch getMappingMatch() {
    return description.match == null ? null : MappingMatch.valueOf(description.match);
  }
}
