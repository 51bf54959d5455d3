package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Pairs a framework's methods with an integration's. A public static method stands for the method
 * of its first parameter that has its name and its other parameters.
 */
public final class Substitutes {
  private Substitutes() {}

  /** Those of the named classes, by the original. This version of the framework may lack some. */
  public static Map<MethodInfo, MethodInfo> in(Program program, List<String> classes) {
    Map<MethodInfo, MethodInfo> substitutes = new LinkedHashMap<>();
    for (String name : classes) {
      for (MethodInfo method : program.get(name).methods()) {
        if (method.isStatic() && method.has(Opcodes.ACC_PUBLIC)) {
          Type receiver = Type.getArgumentTypes(method.descriptor())[0];
          String rest = method.descriptor().substring(1 + receiver.getDescriptor().length());
          ClassInfo owner = program.find(receiver.getInternalName());
          MethodInfo original = owner == null ? null : owner.declared(method.name() + "(" + rest);
          if (original != null) {
            substitutes.put(original, method);
          }
        }
      }
    }
    return substitutes;
  }
}
