package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Whether code can be run once more without the program noticing. */
final class SideEffects {
  private static final int MOST_METHODS = 300;
  private static final Pattern QUIET =
      Pattern.compile(
          "\\[.*|java/lang/System\\.(arraycopy|identityHashCode)"
              + "|java/(lang/(?!System|Runtime|Thread|Process)|util/(regex/|function/|stream/)?|math/|time/)[^/]*");
  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|put|set|remove|append|offer|poll|push|pop|next|compute|merge|clear|sort).*");

  private SideEffects() {}

  static boolean areAbsent(Program program, MethodInfo start) {
    Set<MethodInfo> met = new HashSet<>(Set.of(start));
    for (Queue<MethodInfo> pending = new ArrayDeque<>(met); !pending.isEmpty(); ) {
      MethodInfo method = pending.remove();
      if (method.has(Opcodes.ACC_NATIVE) || met.size() > MOST_METHODS || writesOthers(method)) {
        return false;
      }
      for (MethodInsnNode call : method.calls()) {
        MethodInfo target = call.owner.startsWith("[") ? null : program.methodOf(call);
        boolean jdk = target == null || target.owner().isPlatform();
        String owner = target == null ? call.owner : target.owner().name();
        if ((jdk && !QUIET.matcher(owner + '.' + call.name).matches())
            || mayChangeOthers(method, call)) {
          return false;
        } else if (!jdk && met.add(target)) {
          pending.add(target);
        }
      }
    }
    return true;
  }

  private static boolean writesOthers(MethodInfo method) {
    return method.fieldAccesses().stream()
        .anyMatch(
            access ->
                access.getOpcode() == Opcodes.PUTSTATIC
                    ? !(method.isInitializer() && access.owner.equals(method.owner().name()))
                    : access.getOpcode() == Opcodes.PUTFIELD && isOthers(method, access, 1));
  }

  private static boolean mayChangeOthers(MethodInfo method, MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKESTATIC
        && (call.desc.endsWith(")V") || MUTATOR.matcher(call.name).matches())
        && isOthers(method, call, Type.getArgumentCount(call.desc));
  }

  /** Whether an operand is an argument or a static's value, or a part of one. */
  private static boolean isOthers(MethodInfo method, AbstractInsnNode user, int position) {
    return method.origins().of(user, position).stream()
        .flatMap(
            origin ->
                origin.getOpcode() == Opcodes.GETFIELD
                    ? method.origins().of(origin, 0).stream()
                    : Stream.of(origin))
        .anyMatch(
            origin ->
                origin.getOpcode() == Opcodes.GETSTATIC
                    || (origin instanceof Origins.Parameter parameter
                        && (parameter.index > 0 || method.isStatic())));
  }
}
