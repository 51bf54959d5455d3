package dev.genet.internal.typecheck.callback;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.typecheck.effect.Effects;
import java.util.function.Supplier;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Says whether an implementation of a callback's method may change what an argument refers to. */
public final class ArgumentWrites {
  private final Program program;
  private final Supplier<Effects> ofHost;

  public ArgumentWrites(Program program, Supplier<Effects> ofHost) {
    this.program = program;
    this.ofHost = ofHost;
  }

  /** {@code implementation} may be a lambda's body, which takes what it captured first. */
  public boolean mayWrite(Handle implementation, MethodInfo called, int argument) {
    int parameter =
        Type.getArgumentCount(implementation.getDesc())
            - Type.getArgumentCount(called.descriptor())
            + argument;
    ClassInfo owner = program.find(implementation.getOwner());
    MethodInfo body =
        owner == null
            ? null
            : owner.resolveMethod(implementation.getName() + implementation.getDesc());
    if (body == null || parameter < 0) {
      return true;
    } else if (body.owner().isPlatform()) {
      // Of an object that it knows nothing about, the JDK only stores, compares and prints.
      return !Type.getArgumentTypes(body.descriptor())[parameter].equals(Type.getType(Object.class))
          || (OfferedMethods.isFunctional(body.owner())
              && implementation.getTag() != Opcodes.H_INVOKESPECIAL);
    }
    boolean dispatches =
        implementation.getTag() == Opcodes.H_INVOKEVIRTUAL
            || implementation.getTag() == Opcodes.H_INVOKEINTERFACE;
    return (dispatches
            && body.isVirtual()
            && !body.has(Opcodes.ACC_FINAL)
            && !body.owner().has(Opcodes.ACC_FINAL))
        || ofHost.get().mayWrite(body, parameter);
  }
}
