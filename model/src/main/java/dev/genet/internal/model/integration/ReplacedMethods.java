package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes methods of a framework's classes call an integration's code, and do nothing else. */
final class ReplacedMethods {
  private ReplacedMethods() {}

  /** The new bytes of the classes that change, by internal name. */
  static Map<String, byte[]> in(Program program, List<String> replacing) {
    Map<MethodInfo, MethodInfo> substitutes = Substitutes.in(program, replacing);
    return substitutes.keySet().stream()
        .map(MethodInfo::owner)
        .filter(type -> !type.isPlatform())
        .distinct()
        .collect(
            Collectors.toMap(
                ClassInfo::name, type -> rewrite(type, program.bytesOf(type.name()), substitutes)));
  }

  private static byte[] rewrite(
      ClassInfo type, byte[] bytes, Map<MethodInfo, MethodInfo> substitutes) {
    ClassReader reader = new ClassReader(bytes);
    ClassNode copy = new ClassNode();
    reader.accept(copy, 0);
    for (MethodNode method : copy.methods) {
      MethodInfo standIn = substitutes.get(type.declared(method.name + method.desc));
      if (standIn != null) {
        replace(method, standIn);
      }
    }
    ClassWriter out = new ClassWriter(reader, 0);
    copy.accept(out);
    return out.toByteArray();
  }

  private static void replace(MethodNode node, MethodInfo standIn) {
    node.access &= ~Opcodes.ACC_ABSTRACT;
    node.instructions.clear();
    node.tryCatchBlocks.clear();
    node.localVariables = null;
    node.visibleLocalVariableAnnotations = null;
    node.invisibleLocalVariableAnnotations = null;
    GeneratorAdapter code = new GeneratorAdapter(node, node.access, node.name, node.desc);
    code.loadThis();
    code.loadArgs();
    code.invokeStatic(
        Type.getObjectType(standIn.owner().name()),
        new Method(standIn.name(), standIn.descriptor()));
    code.returnValue();
    node.maxLocals = Type.getArgumentsAndReturnSizes(node.desc) >> 2;
    // At least two, for a long result.
    node.maxStack = Math.max(2, node.maxLocals);
  }
}
