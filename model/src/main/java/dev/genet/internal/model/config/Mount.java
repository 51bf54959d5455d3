package dev.genet.internal.model.config;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Host files that the enclave may use.
 *
 * @param path absolute, or from the host's working directory
 * @param key the provisioned key of an encrypted mount, or null for a sealed one
 * @param formerKey the one that it moves away from, if it does
 * @param source where the build finds a trusted mount's files
 */
public record Mount(
    Type type,
    Path path,
    boolean readOnly,
    @Nullable String key,
    @Nullable String formerKey,
    @Nullable Path source) {
  /** The former key of a mount that was sealed. No provisioned key can have this name. */
  public static final String SEALED = "(sealed)";

  public enum Type {
    PLAIN,
    TRUSTED,
    ENCRYPTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it needs the sealing key, if only to move away from it. */
  public boolean usesSealing() {
    return type == Type.ENCRYPTED && (key == null || SEALED.equals(formerKey));
  }

  /** The path, with a dot for the working directory itself. */
  public String spelling() {
    return path.toString().isEmpty() ? "." : path.toString();
  }

  @Override
  public String toString() {
    return (readOnly ? "read-only" : type)
        + " "
        + spelling()
        + (key == null ? "" : ", under the key " + key)
        + (formerKey == null ? "" : ", formerly under " + formerKey);
  }
}
