package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.MappingMatch;
import org.jspecify.annotations.Nullable;

/** How the container chose the servlet for a request. */
final class Mapping implements HttpServletMapping {
  private final Row description;

  Mapping(Row description) {
    this.description = description;
  }

  @Override
  public @Nullable String getMatchValue() {
    return description.optionalText(0);
  }

  @Override
  public @Nullable String getPattern() {
    return description.optionalText(1);
  }

  @Override
  public @Nullable String getServletName() {
    return description.optionalText(2);
  }

  @Override
  public @Nullable MappingMatch getMappingMatch() {
    return description.isNull(3) ? null : MappingMatch.valueOf(description.text(3));
  }
}
