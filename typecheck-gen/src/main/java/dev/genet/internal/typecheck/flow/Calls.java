package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import soot.Local;
import soot.SootClass;
import soot.SootMethod;

/** Writes calls, and remembers those by which the host may enter the enclave. */
final class Calls {
  private final Model model;
  private final SootClasses classes;
  private final JdkCalls jdk;
  private final Map<MethodInfo, SootMethod> methods = new HashMap<>();
  private final Map<SootMethod, Body> onUnknown = new HashMap<>();
  private final Set<SootMethod> forwarded = new HashSet<>();
  private final Map<String, List<Call>> byHost = new HashMap<>();

  Calls(Model model, List<BoundaryMethod> entryMethods) {
    this.model = model;
    classes = model.classes;
    jdk = new JdkCalls(model);
    entryMethods.forEach(
        entryMethod -> byHost.put(entryMethod.method().signature(), new ArrayList<>()));
  }

  /** The host's calls of any method with this entry method's name and descriptor. */
  List<Call> resembling(BoundaryMethod entryMethod) {
    return byHost.getOrDefault(entryMethod.method().signature(), List.of());
  }

  /** A method that can run. Only those of classes take part in dispatch themselves. */
  SootMethod methodOf(MethodInfo method) {
    return methods.computeIfAbsent(
        method,
        key ->
            method.isVirtual() && !method.owner().isInterface()
                ? classes.virtualMethod(
                    classes.classOf(method.owner()), method.name(), method.descriptor())
                : classes.directMethod(
                    classes.typeOf(method.owner()), !method.isStatic(), method.descriptor()));
  }

  /** Returns the result. */
  @Nullable Local write(Call call, boolean virtual) {
    String signature = call.name() + call.descriptor();
    if (call.body().onHost && byHost.containsKey(signature)) {
      byHost.get(signature).add(call);
    }
    ClassInfo owner =
        model.program.find(call.owner().startsWith("[") ? "java/lang/Object" : call.owner());
    MethodInfo resolved = owner == null ? null : owner.resolveMethod(signature);
    Local result;
    if (owner == null || resolved == null) {
      result = jdk.writeOpaque(call);
    } else if (!virtual || !resolved.isVirtual()) {
      result = direct(resolved, call);
    } else if (resolved.owner().isPlatform()) {
      boolean overridable = model.jdkTypes.isExtended(owner) && !resolved.has(Opcodes.ACC_FINAL);
      result =
          call.body().union(direct(resolved, call), overridable ? dispatch(owner, call) : null);
    } else {
      // Spark would take a namesake in another package for an override of such a method.
      boolean hidden = resolved.isPackagePrivate() && !resolved.isAbstract();
      result = call.body().union(dispatch(owner, call), hidden ? direct(resolved, call) : null);
    }
    return model.heap.orImplied(call.body(), call.result(), result);
  }

  @Nullable Local direct(MethodInfo target, Call call) {
    if (target.owner().isPlatform()) {
      return jdk.write(target, call);
    }
    model.scope.want(target);
    return model.whole.reached().contains(target) && !target.isAbstract()
        ? call.body().call(methodOf(target), operandsOf(call, !target.isStatic()))
        : null;
  }

  /** Calls whichever of the program's own methods the receiver selects. */
  @Nullable Local dispatch(ClassInfo owner, Call call) {
    SootMethod declared =
        classes.virtualMethod(classes.typeOf(owner), call.name(), call.descriptor());
    if (forwarded.add(declared)) {
      forwardFromUnknown(owner, declared, call);
    }
    return call.body().call(declared, operandsOf(call, true));
  }

  /** Starts a virtual method of a class, and returns the call that passes its operands on. */
  Call enter(SootClass holder, String owner, String name, String descriptor, boolean onHost) {
    Body body = new Body(classes.root, classes.virtualMethod(holder, name, descriptor), onHost);
    return new Call(
        body, owner, name, descriptor, body.parameters().get(0), parametersOf(body, descriptor, 1));
  }

  /** One value for each parameter of a descriptor, given how many of the body's come before. */
  List<@Nullable Local> parametersOf(Body body, String descriptor, int before) {
    Iterator<Local> followed = body.parameters().listIterator(before);
    List<@Nullable Local> values = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      values.add(model.jdkTypes.isFollowed(type) ? followed.next() : model.heap.anyOf(body, type));
    }
    return values;
  }

  /**
   * The unknown object may be any that escaped. With reflection it may also be a dynamic proxy, or
   * of a class that the analysis has never seen. So it is for a type without instances, such as an
   * annotation.
   */
  private void forwardFromUnknown(ClassInfo owner, SootMethod declared, Call call) {
    Body body =
        onUnknown.computeIfAbsent(
            classes.virtualMethod(classes.unknown, call.name(), call.descriptor()),
            method -> new Body(classes.root, method, false));
    List<@Nullable Local> operands = new ArrayList<>(body.parameters());
    operands.set(0, model.heap.escaped(body));
    body.giveBack(body.call(declared, operands));
    if (!owner.isPlatform() && (model.reflects || !model.jdkTypes.isExtended(owner))) {
      body.parameters().forEach(argument -> model.heap.escape(body, argument));
      body.giveBack(model.heap.anyOf(body, call.result()));
    }
  }

  private List<@Nullable Local> operandsOf(Call call, boolean withReceiver) {
    List<@Nullable Local> operands = new ArrayList<>();
    if (withReceiver) {
      operands.add(call.receiver());
    }
    Type[] parameters = Type.getArgumentTypes(call.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      if (model.jdkTypes.isFollowed(parameters[i])) {
        operands.add(call.arguments().get(i));
      }
    }
    return operands;
  }
}
