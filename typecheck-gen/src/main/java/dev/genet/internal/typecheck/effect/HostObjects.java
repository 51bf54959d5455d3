package dev.genet.internal.typecheck.effect;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.Crossability;
import org.objectweb.asm.Type;

/** Which objects stay on the host with their identity, so that the enclave gets a stub. */
public final class HostObjects {
  private final Program program;
  private final CallbackRules rules;
  private final Crossability crossability;

  public HostObjects(Program program, Configuration configuration) {
    this.program = program;
    rules = configuration.boundary().callbacks();
    crossability = new Crossability(program, configuration);
  }

  /**
   * Whether an object stays when it is passed at this path.
   *
   * @param path as a rule writes it, starting with the parameter's name
   * @param declared the type of the parameter or field that holds it
   * @param type its class, or the nearest supertype that is known
   */
  public boolean stays(BoundaryMethod entryMethod, String path, Type declared, ClassInfo type) {
    ClassInfo expected = program.classOf(declared);
    if (expected != null
        && Flow.declaredAs(expected.name()) != null
        && crossability.isStayingFlow(type)) {
      return true;
    }
    return expected != null
        && rules
            .at(entryMethod, path)
            .anyMatch(ruled -> CallbackRules.keeps(ruled, type, expected));
  }

  /** Whether a call of this type's methods in the enclave may go to the host. */
  public boolean mayBeHeldAs(ClassInfo type) {
    return Flow.declaredAs(type.name()) != null
        || rules.types().keySet().stream()
            .anyMatch(
                callback ->
                    callback.supertypes().contains(type) || type.supertypes().contains(callback));
  }
}
