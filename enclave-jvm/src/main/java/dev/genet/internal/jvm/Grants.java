package dev.genet.internal.jvm;

import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Mount;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that an enclave may use of its machine. The jail's orders, Gramine's manifest and the report
 * are written from it.
 *
 * @param keyFile the plain file from which shields take their keys
 */
public record Grants(List<Mount> mounts, @Nullable String keyFile, Set<Capability> capabilities) {
  /** What the rules name, and what the analysis found kept code to need. */
  public static Grants of(Configuration configuration, Set<Capability> needed) {
    Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    capabilities.addAll(needed);
    if (configuration.confinement().hasSealedMount()) {
      capabilities.add(Capability.SEALING);
    }
    return new Grants(
        configuration.confinement().mounts(),
        configuration.boundary().insecureKeyFile(),
        Collections.unmodifiableSet(capabilities));
  }
}
