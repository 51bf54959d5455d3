package dev.genet.internal.cli;

import dev.genet.internal.model.BadInputException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says when collateral must be valid. */
final class InstantOption {
  @Option(
      names = "--at",
      paramLabel = "INSTANT",
      description = "When it must be valid, such as 2025-07-01T00:00:00Z. By default, now.")
  private @Nullable String at;

  Instant instant() {
    try {
      return at == null ? Instant.now() : OffsetDateTime.parse(at).toInstant();
    } catch (DateTimeParseException e) {
      throw new BadInputException(
          "--at", "is no instant. Write it as 2025-07-01T00:00:00Z. [GEN810]");
    }
  }
}
