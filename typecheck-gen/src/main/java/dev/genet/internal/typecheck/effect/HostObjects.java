package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import org.objectweb.asm.Type;

/** Which objects stay on the host with their identity, so that the enclave gets a stub. */
public final class HostObjects {
  private final BoundaryRules rules;

  public HostObjects(Configuration configuration) {
    rules = configuration.boundary();
  }

  /**
   * Whether an object stays when it is passed at this path.
   *
   * @param path as a rule writes it, starting with the parameter's name
   * @param declared the type of the parameter or field that holds it
   * @param type its class, or the nearest supertype that is known
   */
  public boolean stays(BoundaryMethod entryMethod, String path, Type declared, ClassInfo type) {
    return rules.isCallback(declared);
  }

  /** Whether a call of this type's methods in the enclave may go to the host. */
  public boolean mayBeHeldAs(ClassInfo type) {
    return rules.callbacks().stream().anyMatch(callback -> callback.supertypes().contains(type));
  }
}
