package dev.genet.internal.model;

/**
 * Something to tell the user.
 *
 * @param place a file and line, or a member; empty if there is none
 * @param message the cause, and then the remedy
 */
public record Diagnostic(String place, String message) {
  @Override
  public String toString() {
    return place.isEmpty() ? message : place + ": " + message;
  }
}
