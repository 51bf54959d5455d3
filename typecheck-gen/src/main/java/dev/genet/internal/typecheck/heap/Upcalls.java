package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Makes the calls that the JDK makes of the program's objects and functions. */
final class Upcalls {
  private static final int MOST_CLASSES = 32;
  private static final List<String> COMPARING =
      List.of("equals(Ljava/lang/Object;)Z", "hashCode()I");
  private final Set<HeapObject> examined = new HashSet<>();
  private final HeapAnalysis analysis;
  private final Heap heap;

  Upcalls(HeapAnalysis analysis) {
    this.analysis = analysis;
    heap = analysis.heap;
  }

  /** Calls the methods by which the JDK prints, or else compares and hashes. */
  void callBack(Call call, Pointer objects, Pointer others, boolean prints) {
    ClassInfo root = analysis.program.get("java/lang/Object");
    objects.forEach(
        object -> {
          escapeIfOverriding(object);
          List<ClassInfo> classes = programClassesOf(object, root);
          if (classes.size() > MOST_CLASSES) {
            heap.escaped().add(object);
            return;
          }
          for (ClassInfo type : classes) {
            List<String> signatures = new ArrayList<>(COMPARING);
            signatures.add("compareTo(Ljava/lang/Object;)I");
            for (String signature : prints ? List.of(printingOf(type)) : signatures) {
              MethodInfo own = type.resolveMethod(signature);
              if (own != null && HeapAnalysis.hasCode(own)) {
                MethodInsnNode target =
                    new MethodInsnNode(
                        Opcodes.INVOKESPECIAL, own.owner().name(), own.name(), own.descriptor());
                Call inner =
                    analysis.dispatch.indirect(call, object.side, target, object.side, false);
                inner.operands().get(0).add(object);
                inner.arguments().forEach(others::flowTo);
              }
            }
          }
        });
  }

  /** The {@code toString} of {@code Object} asks for the hash. */
  private static String printingOf(ClassInfo type) {
    MethodInfo own = type.resolveMethod("toString()Ljava/lang/String;");
    return own != null && HeapAnalysis.hasCode(own) ? own.signature() : "hashCode()I";
  }

  private List<ClassInfo> programClassesOf(HeapObject object, ClassInfo below) {
    return object.exact
        ? Stream.ofNullable(analysis.programClassOf(object)).toList()
        : analysis.classesOf(object, below);
  }

  /** The model knows nothing of what such a class does in place of the JDK. */
  void escapeIfOverriding(HeapObject object) {
    if (!examined.add(object)) {
      return;
    }
    for (ClassInfo type : programClassesOf(object, analysis.program.get("java/lang/Object"))) {
      if (JdkMethods.overridesJdk(type)) {
        heap.escaped().add(object);
      }
    }
  }

  /** Calls a functional interface's method, with any of these objects for each parameter. */
  Pointer invoke(Call call, Type type, Pointer functions, Pointer given, boolean spawns) {
    ClassInfo declared = analysis.classOf(type);
    MethodInfo method =
        Stream.ofNullable(declared)
            .flatMap(known -> known.supertypes().stream())
            .flatMap(known -> known.methods().stream())
            .filter(one -> one.isAbstract() && !COMPARING.contains(one.signature()))
            .findFirst()
            .orElse(null);
    if (method == null) {
      heap.escape(functions);
      return heap.pointer();
    }
    MethodInsnNode target =
        new MethodInsnNode(
            Opcodes.INVOKEINTERFACE, type.getInternalName(), method.name(), method.descriptor());
    Call inner =
        analysis.dispatch.indirect(call, spawns, target, call.at().activation().side, spawns);
    functions.flowTo(inner.operands().get(0));
    inner.arguments().forEach(given::flowTo);
    return Heap.isValue(inner.resultType()) ? heap.pointer() : inner.result();
  }
}
