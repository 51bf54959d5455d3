package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The roots of an entry method's input, by their names and declared types. */
final class Inputs {
  /**
   * @param holder the entry method's method, or a shared static
   * @param alias a name that it has whatever the compiler kept
   */
  record Input(
      String member, Item holder, String name, String alias, Generic declared, Type erasure) {}

  private Inputs() {}

  /** Its receiver, if it has one, and its parameters. */
  static List<Input> of(Hierarchy hierarchy, BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    String member = entryMethod.entry() + "#" + method.name();
    List<Input> inputs = new ArrayList<>();
    if (!method.isStatic() && !method.isConstructor()) {
      Type entry = Type.getObjectType(entryMethod.entry().name());
      inputs.add(new Input(member, method, "this", "this", Generic.of(entry), entry));
    }
    List<Input> operands = operandsOf(hierarchy, entryMethod, Map.of());
    inputs.addAll(operands.subList(0, operands.size() - 1));
    return inputs;
  }

  /** Its parameters and then its result, given what the variables of its class stand for. */
  static List<Input> operandsOf(
      Hierarchy hierarchy, BoundaryMethod called, Map<String, Generic> ofClass) {
    MethodInfo method = called.method();
    String member = called.entry() + "#" + method.name();
    MethodInfo declaring = bridgedBy(called);
    Declaration declaration = Declaration.of(declaring);
    Map<String, Generic> bindings =
        new HashMap<>(hierarchy.inherit(called.entry(), ofClass, declaring.owner()));
    declaration
        .variables()
        .forEach((variable, bounds) -> bindings.put(variable, Generic.Named.OBJECT));
    declaration
        .variables()
        .forEach(
            (variable, bounds) ->
                bounds.stream()
                    .findFirst()
                    .ifPresent(bound -> bindings.put(variable, bound.with(bindings))));
    List<Input> operands = new ArrayList<>();
    Type[] erased = Type.getArgumentTypes(method.descriptor());
    Type[] castTo = Type.getArgumentTypes(declaring.descriptor());
    for (int i = 0; i < erased.length; i++) {
      Generic declared = hierarchy.resolve(declaration.types().get(i), bindings, castTo[i]);
      operands.add(
          new Input(member, method, declaring.parameterName(i), "arg" + i, declared, erased[i]));
    }
    Generic result =
        hierarchy.resolve(
            declaration.result(), bindings, Type.getReturnType(declaring.descriptor()));
    operands.add(
        new Input(
            member, method, "result", "result", result, Type.getReturnType(method.descriptor())));
    return operands;
  }

  static Input of(Hierarchy hierarchy, FieldInfo shared) {
    Generic declared = hierarchy.resolve(Declaration.of(shared).result(), Map.of(), shared.type());
    return new Input(
        shared.toString(), shared, shared.name(), shared.name(), declared, shared.type());
  }

  /** A bridge casts its arguments at once, so the method that it calls says what they are. */
  private static MethodInfo bridgedBy(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    int parameters = Type.getArgumentCount(method.descriptor());
    return method.instructions(MethodInsnNode.class).stream()
        .filter(call -> method.has(Opcodes.ACC_BRIDGE) && call.name.equals(method.name()))
        .filter(call -> Type.getArgumentCount(call.desc) == parameters)
        .map(call -> entryMethod.entry().resolveMethod(call.name + call.desc))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(method);
  }
}
