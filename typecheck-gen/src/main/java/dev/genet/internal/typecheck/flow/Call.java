package dev.genet.internal.typecheck.flow;

import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * One call, from one of the bodies that Spark sees.
 *
 * @param arguments one for each parameter of the descriptor
 */
record Call(
    Body body,
    String owner,
    String name,
    String descriptor,
    @Nullable Variable receiver,
    List<@Nullable Variable> arguments) {
  Type result() {
    return Type.getReturnType(descriptor);
  }

  Call of(String otherOwner) {
    return new Call(body, otherOwner, name, descriptor, receiver, arguments);
  }
}
