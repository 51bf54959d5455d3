package dev.genet.internal.model.config;

import dev.genet.internal.wire.Backend;
import java.util.List;

/**
 * What runs the enclave, what it may use of its host, and which version of its product it is.
 *
 * @param oldestSecurityVersion the oldest whose sealed data and mounts it accepts
 */
public record Confinement(
    Backend backend,
    boolean insecurePartialJail,
    int product,
    int securityVersion,
    int oldestSecurityVersion,
    List<Mount> mounts) {
  public boolean hasSealedMount() {
    return mounts.stream().anyMatch(Mount::usesSealing);
  }

  public boolean hasKeyedMount() {
    return mounts.stream().anyMatch(mount -> mount.key() != null);
  }
}
