package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives methods of a framework's classes an integration's code. Those classes are parsed by the
 * time an integration is known to apply, so this changes them in place, before any analysis.
 */
final class ReplacedMethods {
  private ReplacedMethods() {}

  static void apply(Program program, Integration integration) {
    for (String name : integration.replacingMethods()) {
      for (MethodInfo standIn : program.get(name).methods()) {
        if (standIn.isStatic() && standIn.has(Opcodes.ACC_PUBLIC)) {
          replaceWith(program, standIn);
        }
      }
    }
  }

  private static void replaceWith(Program program, MethodInfo standIn) {
    Type receiver = Type.getArgumentTypes(standIn.descriptor())[0];
    String rest = standIn.descriptor().substring(1 + receiver.getDescriptor().length());
    ClassInfo owner = program.find(receiver.getInternalName());
    MethodInfo original = owner == null ? null : owner.declared(standIn.name() + "(" + rest);
    if (original == null) {
      return;
    }
    MethodNode node = original.node();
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
    // At least two, for a long result.
    node.maxStack = Math.max(2, node.maxLocals);
  }
}
