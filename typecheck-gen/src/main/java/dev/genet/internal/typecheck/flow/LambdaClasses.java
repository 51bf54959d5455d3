package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Makes a class for each lambda and method reference, as the JVM would. */
final class LambdaClasses {
  /** By the numbers of their allocations. */
  final Map<Integer, Lambda> sites = new HashMap<>();

  private final Translation translation;

  LambdaClasses(Translation translation) {
    this.translation = translation;
  }

  Variable make(Body body, Lambda site, List<@Nullable Variable> captured) {
    List<ClassInfo> interfaces =
        site.interfaces().stream()
            .map(translation.hierarchy::classOf)
            .filter(Objects::nonNull)
            .toList();
    List<ClassInfo> supertypes =
        interfaces.stream().flatMap(type -> type.supertypes().stream()).distinct().toList();
    ClassSymbol made = translation.symbols.newClass(translation.symbols.root, supertypes);
    sites.put(translation.heap.allocations.size(), site);
    Variable lambda = translation.heap.allocate(body, made, Allocation.Kind.LAMBDA, site.result());
    List<FieldSymbol> fields = new ArrayList<>();
    for (Variable value : captured) {
      fields.add(translation.symbols.newField(made, false));
      body.store(lambda, fields.get(fields.size() - 1), value);
    }

    Set<String> signatures = new LinkedHashSet<>();
    for (String descriptor : site.methodDescriptors()) {
      signatures.add(site.methodName() + descriptor);
      implement(
          translation.calls.enter(made, "", site.methodName(), descriptor, body.onHost),
          fields,
          site);
    }
    for (ClassInfo type : interfaces) {
      translation.allocationSites.inherit(made, type, signatures);
      translation.virtualMethodsOf(type).forEach(method -> signatures.add(method.signature()));
    }
    translation.allocationSites.writeJdkCallbacks(body, lambda, supertypes, signatures);
    return lambda;
  }

  private void implement(Call entered, List<FieldSymbol> captured, Lambda site) {
    Body body = entered.body();
    List<@Nullable Variable> operands = new ArrayList<>();
    captured.forEach(field -> operands.add(body.load(entered.receiver(), field)));
    Type[] parameters = site.instantiatedType().getArgumentTypes();
    for (int i = 0; i < parameters.length; i++) {
      operands.add(
          translation.cast(body, entered.arguments().get(i), Hierarchy.boxed(parameters[i])));
    }
    Handle target = site.body();
    Variable receiver = null;
    if (site.constructs()) {
      receiver = translation.make(body, target.getOwner());
    } else if (!site.hasStaticBody()) {
      receiver = operands.remove(0);
    }
    Call call =
        new Call(body, target.getOwner(), target.getName(), target.getDesc(), receiver, operands);
    Variable result = translation.call(call, site.dispatches());
    if (site.constructs()) {
      body.giveBack(receiver);
    } else {
      body.giveBack(translation.cast(body, result, Hierarchy.boxed(call.result())));
    }
  }
}
