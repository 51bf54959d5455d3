package dev.genet.internal.model;

import java.util.List;
import java.util.stream.Collectors;

/** The build cannot go on because of what the user gave it. Shown without a stack trace. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;

  BadInputException(List<Diagnostic> errors) {
    super(errors.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.errors = errors;
  }

  public BadInputException(Object place, String message) {
    this(List.of(new Diagnostic(place.toString(), message)));
  }

  public List<Diagnostic> errors() {
    return errors;
  }
}
