package dev.genet.internal.model;

import java.util.List;
import java.util.stream.Collectors;

/** The build cannot go on because of what the user gave it. Shown without a stack trace. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;
  private final transient List<Diagnostic> warnings;

  BadInputException(List<Diagnostic> errors, List<Diagnostic> warnings) {
    super(errors.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.errors = errors;
    this.warnings = warnings;
  }

  public BadInputException(Object place, String message) {
    this(List.of(new Diagnostic(place.toString(), message)), List.of());
  }

  /** What else the build had found by then. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  public List<Diagnostic> errors() {
    return errors;
  }
}
