package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.copy.SharedConstant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The unpartitioned program, as far as a type analysis has bounded it. All sets have a fixed order.
 *
 * @param reached the methods that can run on either side
 * @param onHost those of them that can run on the host
 * @param named the classes that their code names
 * @param unseen what is made, called or accessed by code that the analysis cannot follow
 * @param constants those that are followed one by one
 */
public record WholeProgram(
    Set<MethodInfo> reached,
    Set<MethodInfo> onHost,
    Set<ClassInfo> named,
    Set<ClassInfo> instantiated,
    Set<Item> unseen,
    List<SharedConstant> constants) {
  private static final Pattern INVOKES =
      Pattern.compile(
          "java/lang/reflect/Method\\.invoke|java/lang/invoke/MethodHandle(Proxies)?\\..*"
              + "|(java/beans/(XML|Statement|Expression|EventHandler)|java/rmi/|javax/script/"
              + "|javax/management/MBeanServer).*");

  private static final Pattern MAKES_OR_WRITES =
      Pattern.compile(
          "java/lang/(Class|reflect/Constructor)\\.newInstance|java/lang/reflect/Field\\.(get|set)"
              + "|java/lang/reflect/Proxy\\.newProxyInstance|java/io/Object(In|Out)put(Stream)?\\..*"
              + "|(java/lang/invoke/VarHandle|sun/misc/Unsafe|java/util/ServiceLoader"
              + "|java/util/concurrent/atomic/AtomicReferenceFieldUpdater"
              + "|javax/crypto/SealedObject|java/security/SignedObject)\\..*");

  /** Whether this code can call methods that it does not name. */
  public static boolean invokesReflectively(Set<MethodInfo> methods) {
    return callsAny(methods, INVOKES);
  }

  /** Whether any code can make objects or use fields that it does not name. */
  public boolean reflects() {
    return reached.stream().anyMatch(method -> method.has(Opcodes.ACC_NATIVE))
        || callsAny(reached, MAKES_OR_WRITES)
        || invokesReflectively(reached);
  }

  private static boolean callsAny(Set<MethodInfo> methods, Pattern targets) {
    return methods.stream()
        .flatMap(method -> Arrays.stream(method.node().instructions.toArray()))
        .map(WholeProgram::targetOf)
        .anyMatch(target -> target != null && targets.matcher(target).matches());
  }

  private static @Nullable String targetOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return call.owner + '.' + call.name;
    }
    return instruction instanceof InvokeDynamicInsnNode dynamic
            && Site.makesLambda(dynamic)
            && dynamic.bsmArgs[1] instanceof Handle body
        ? body.getOwner() + '.' + body.getName()
        : null;
  }
}
