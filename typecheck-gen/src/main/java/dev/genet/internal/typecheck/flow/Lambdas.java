package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import soot.Local;
import soot.SootClass;
import soot.SootFieldRef;

/** Makes a class for each lambda and method reference, as the JVM would. */
final class Lambdas {
  private final Model model;

  Lambdas(Model model) {
    this.model = model;
  }

  Local make(Body body, InvokeDynamicInsnNode site, List<@Nullable Local> captured) {
    List<Type> named =
        Stream.concat(Stream.of(Type.getReturnType(site.desc)), Arrays.stream(site.bsmArgs))
            .filter(Type.class::isInstance)
            .map(Type.class::cast)
            .toList();
    List<ClassInfo> interfaces =
        named.stream().map(model.hierarchy::classOf).filter(Objects::nonNull).toList();
    List<ClassInfo> supertypes =
        interfaces.stream().flatMap(type -> type.supertypes().stream()).distinct().toList();
    SootClass made = model.classes.newClass(model.classes.root, supertypes);
    Local lambda = model.heap.allocate(body, made, Allocation.Kind.LAMBDA, named.get(0));
    List<SootFieldRef> fields = new ArrayList<>();
    for (Local value : captured) {
      fields.add(model.classes.newField(made, false));
      body.store(lambda, fields.get(fields.size() - 1), value);
    }

    // The erased method and its bridges. The third argument only says what they cast to.
    Set<String> signatures = new LinkedHashSet<>();
    Type instantiated = (Type) site.bsmArgs[2];
    for (int i = 0; i < site.bsmArgs.length; i++) {
      if (i != 2
          && site.bsmArgs[i] instanceof Type method
          && method.getSort() == Type.METHOD
          && signatures.add(site.name + method.getDescriptor())) {
        Call entered = model.calls.enter(made, "", site.name, method.getDescriptor(), body.onHost);
        implement(entered, fields, instantiated, (Handle) site.bsmArgs[1]);
      }
    }
    for (ClassInfo type : interfaces) {
      model.allocationSites.inherit(made, type, signatures);
      model.virtualMethodsOf(type).forEach(method -> signatures.add(method.signature()));
    }
    model.allocationSites.greet(body, lambda, supertypes, signatures);
    return lambda;
  }

  private void implement(
      Call entered, List<SootFieldRef> captured, Type instantiated, Handle target) {
    Body body = entered.body();
    List<@Nullable Local> operands = new ArrayList<>();
    captured.forEach(field -> operands.add(body.load(entered.receiver(), field)));
    Type[] parameters = instantiated.getArgumentTypes();
    for (int i = 0; i < parameters.length; i++) {
      operands.add(model.cast(body, entered.arguments().get(i), Hierarchy.boxed(parameters[i])));
    }
    int tag = target.getTag();
    Local receiver = null;
    if (tag == Opcodes.H_NEWINVOKESPECIAL) {
      receiver = model.make(body, target.getOwner());
    } else if (tag != Opcodes.H_INVOKESTATIC) {
      receiver = operands.remove(0);
    }
    Call call =
        new Call(body, target.getOwner(), target.getName(), target.getDesc(), receiver, operands);
    Local result =
        model.call(call, tag == Opcodes.H_INVOKEVIRTUAL || tag == Opcodes.H_INVOKEINTERFACE);
    if (tag == Opcodes.H_NEWINVOKESPECIAL) {
      body.giveBack(receiver);
    } else {
      body.giveBack(model.cast(body, result, Hierarchy.boxed(call.result())));
    }
  }
}
