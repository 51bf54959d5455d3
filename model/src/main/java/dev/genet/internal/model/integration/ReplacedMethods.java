package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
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
    Substitutes.in(program, integration.replacingMethods()).forEach(ReplacedMethods::replace);
  }

  private static void replace(MethodInfo original, MethodInfo standIn) {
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
