package dev.genet.internal.servlet.enclave;

import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** The user whom the container says it has authenticated. */
final class User implements Principal {
  private final String name;

  User(String name) {
    this.name = name;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof User && ((User) other).name.equals(name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
