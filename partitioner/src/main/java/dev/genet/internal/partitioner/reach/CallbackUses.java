package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the instructions of the enclave's code whose outcome may depend on meeting a stub. */
public final class CallbackUses {
  private final Program program;
  private final Set<ClassInfo> supertypes = new HashSet<>();

  /** {@code types} are those that stubs are made of. */
  public CallbackUses(Program program, Collection<ClassInfo> types) {
    this.program = program;
    types.forEach(type -> supertypes.addAll(type.supertypes()));
  }

  public Stream<Site> in(Collection<MethodInfo> code) {
    return code.stream()
        .flatMap(
            method ->
                Arrays.stream(method.node().instructions.toArray())
                    .filter(this::matters)
                    .map(at -> new Site(method, at)));
  }

  private boolean matters(AbstractInsnNode at) {
    return switch (at.getOpcode()) {
      case Opcodes.INSTANCEOF, Opcodes.CHECKCAST, Opcodes.MONITORENTER -> true;
      case Opcodes.GETFIELD, Opcodes.PUTFIELD ->
          supertypes.contains(program.find(((FieldInsnNode) at).owner));
      case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEINTERFACE, Opcodes.INVOKESPECIAL ->
          !((MethodInsnNode) at).name.equals(MethodInfo.CONSTRUCTOR)
              && supertypes.contains(program.find(((MethodInsnNode) at).owner));
      default -> false;
    };
  }
}
