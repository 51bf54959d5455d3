package dev.genet.internal.proxy;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ParameterUses;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Finds whether a method could run a subclass's override, if its object were of a subclass. */
final class SelfCalls {
  private final ClassInfo entry;
  private final Set<MethodInfo> visited = new HashSet<>();

  private SelfCalls(ClassInfo entry) {
    this.entry = entry;
  }

  static boolean mayReachOverride(BoundaryMethod entryMethod) {
    return !entryMethod.entry().has(Opcodes.ACC_FINAL)
        && !entryMethod.method().isStatic()
        && new SelfCalls(entryMethod.entry()).reachesOverride(entryMethod.method());
  }

  private boolean reachesOverride(MethodInfo method) {
    if (method.owner().name().equals("java/lang/Object") || !visited.add(method)) {
      return false;
    }
    if (method.owner().isPlatform() || method.has(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
      return true;
    }
    ParameterUses self = new ParameterUses(method, 0);
    return self.handovers().anyMatch(this::leadsToOverride)
        || self.calls()
            .anyMatch(
                call ->
                    callReachesOverride(
                        call.owner,
                        call.name + call.desc,
                        call.getOpcode() == Opcodes.INVOKESPECIAL));
  }

  /** Other code may call anything on the object, but a lambda's is known. */
  private boolean leadsToOverride(AbstractInsnNode handover) {
    if (!(DynamicCall.at(handover) instanceof Lambda lambda) || lambda.hasStaticBody()) {
      return true;
    }
    Handle body = lambda.body();
    return callReachesOverride(
        body.getOwner(), body.getName() + body.getDesc(), body.getTag() == Opcodes.H_INVOKESPECIAL);
  }

  private boolean callReachesOverride(String owner, String signature, boolean isSpecial) {
    MethodInfo target =
        entry.supertypes().stream()
            .filter(type -> type.name().equals(owner))
            .findFirst()
            .map(type -> type.resolveMethod(signature))
            .orElse(null);
    return target == null
        || !(isSpecial || target.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL))
        || reachesOverride(target);
  }
}
