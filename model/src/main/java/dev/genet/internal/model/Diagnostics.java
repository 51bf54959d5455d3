package dev.genet.internal.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects a build's errors and warnings, so that one run reports them all. */
public final class Diagnostics {
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();

  public void error(Object place, String message) {
    errors.add(new Diagnostic(place.toString(), message));
  }

  public void warn(Object place, String message) {
    warnings.add(new Diagnostic(place.toString(), message));
  }

  public void addErrorsOf(Diagnostics other) {
    errors.addAll(other.errors);
  }

  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  public boolean hasErrors() {
    return !errors.isEmpty();
  }

  public void failIfAnyError() {
    if (!errors.isEmpty()) {
      throw new BadInputException(List.copyOf(errors), warnings());
    }
  }
}
