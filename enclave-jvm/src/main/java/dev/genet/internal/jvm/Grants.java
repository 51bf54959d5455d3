package dev.genet.internal.jvm;

import dev.genet.internal.model.config.Mount;
import dev.genet.internal.model.plan.Capabilities;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that an enclave may use of its machine. The jail's orders, Gramine's manifest and the report
 * are written from it.
 *
 * @param configured what the rules name
 * @param uses what the analysis found kept code to need, and what follows from the rules
 */
public record Grants(Capabilities configured, Set<Capability> uses) {
  public Grants {
    Set<Capability> all = EnumSet.noneOf(Capability.class);
    all.addAll(uses);
    if (configured.confinement().hasSealedMount()) {
      all.add(Capability.SEALING);
    }
    uses = Collections.unmodifiableSet(all);
  }

  public List<Mount> mounts() {
    return configured.confinement().mounts();
  }

  /** The plain file from which shields take their keys. */
  public @Nullable String keyFile() {
    return configured.insecureKeyFile();
  }
}
