package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import soot.Local;
import soot.SootClass;
import soot.SootFieldRef;

/** Makes a class for each lambda and method reference, as the JVM would. */
final class Lambdas {
  private final Model model;

  Lambdas(Model model) {
    this.model = model;
  }

  Local make(Body body, Lambda site, List<@Nullable Local> captured) {
    List<ClassInfo> interfaces =
        site.interfaces().stream().map(model.hierarchy::classOf).filter(Objects::nonNull).toList();
    List<ClassInfo> supertypes =
        interfaces.stream().flatMap(type -> type.supertypes().stream()).distinct().toList();
    SootClass made = model.classes.newClass(model.classes.root, supertypes);
    Local lambda = model.heap.allocate(body, made, Allocation.Kind.LAMBDA, site.result());
    List<SootFieldRef> fields = new ArrayList<>();
    for (Local value : captured) {
      fields.add(model.classes.newField(made, false));
      body.store(lambda, fields.get(fields.size() - 1), value);
    }

    Set<String> signatures = new LinkedHashSet<>();
    for (String descriptor : site.methodDescriptors()) {
      signatures.add(site.methodName() + descriptor);
      implement(
          model.calls.enter(made, "", site.methodName(), descriptor, body.onHost), fields, site);
    }
    for (ClassInfo type : interfaces) {
      model.allocationSites.inherit(made, type, signatures);
      model.virtualMethodsOf(type).forEach(method -> signatures.add(method.signature()));
    }
    model.allocationSites.greet(body, lambda, supertypes, signatures);
    return lambda;
  }

  private void implement(Call entered, List<SootFieldRef> captured, Lambda site) {
    Body body = entered.body();
    List<@Nullable Local> operands = new ArrayList<>();
    captured.forEach(field -> operands.add(body.load(entered.receiver(), field)));
    Type[] parameters = site.instantiatedType().getArgumentTypes();
    for (int i = 0; i < parameters.length; i++) {
      operands.add(model.cast(body, entered.arguments().get(i), Hierarchy.boxed(parameters[i])));
    }
    Handle target = site.body();
    Local receiver = null;
    if (site.constructs()) {
      receiver = model.make(body, target.getOwner());
    } else if (!site.hasStaticBody()) {
      receiver = operands.remove(0);
    }
    Call call =
        new Call(body, target.getOwner(), target.getName(), target.getDesc(), receiver, operands);
    Local result = model.call(call, site.dispatches());
    if (site.constructs()) {
      body.giveBack(receiver);
    } else {
      body.giveBack(model.cast(body, result, Hierarchy.boxed(call.result())));
    }
  }
}
