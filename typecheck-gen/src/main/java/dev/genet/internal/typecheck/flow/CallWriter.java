package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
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

/** Writes calls of the program's own methods, and hands the others to {@link JdkCalls}. */
final class CallWriter {
  private final Translation translation;
  private final PointerSymbols symbols;
  private final JdkCalls jdk;
  private final Map<MethodInfo, MethodSymbol> methods = new HashMap<>();
  private final Map<MethodSymbol, Body> onUnknown = new HashMap<>();
  private final Set<MethodSymbol> forwarded = new HashSet<>();

  CallWriter(Translation translation) {
    this.translation = translation;
    symbols = translation.symbols;
    jdk = new JdkCalls(translation);
  }

  /** A method that can run. Only those of classes take part in dispatch themselves. */
  MethodSymbol methodOf(MethodInfo method) {
    return methods.computeIfAbsent(
        method,
        key ->
            method.isVirtual() && !method.owner().isInterface()
                ? symbols.virtualMethod(
                    symbols.classOf(method.owner()), method.name(), method.descriptor())
                : symbols.directMethod(
                    symbols.typeOf(method.owner()), !method.isStatic(), method.descriptor()));
  }

  /** Returns the result. */
  @Nullable Variable write(Call call, boolean virtual) {
    String signature = call.name() + call.descriptor();
    translation.hostCalls.note(call, signature);
    ClassInfo owner =
        translation.program.find(call.owner().startsWith("[") ? "java/lang/Object" : call.owner());
    MethodInfo resolved = owner == null ? null : owner.resolveMethod(signature);
    Variable result;
    if (owner == null || resolved == null) {
      result = jdk.writeOpaque(call);
    } else if (!virtual || !resolved.isVirtual()) {
      result = direct(resolved, call);
    } else if (resolved.owner().isPlatform()) {
      boolean overridable =
          translation.jdkTypes.isExtended(owner) && !resolved.has(Opcodes.ACC_FINAL);
      result =
          call.body().union(direct(resolved, call), overridable ? dispatch(owner, call) : null);
    } else {
      // Spark would take a namesake in another package for an override of such a method.
      boolean hidden = resolved.isPackagePrivate() && !resolved.isAbstract();
      result = call.body().union(dispatch(owner, call), hidden ? direct(resolved, call) : null);
    }
    result = translation.heap.orImplied(call.body(), call.result(), result);
    if (virtual) {
      translation.probes.note(call, result);
    }
    return result;
  }

  @Nullable Variable direct(MethodInfo target, Call call) {
    if (target.owner().isPlatform()) {
      return jdk.write(target, call);
    }
    translation.scope.want(target);
    return translation.whole.reached().contains(target) && !target.isAbstract()
        ? call.body().call(methodOf(target), operandsOf(call, !target.isStatic()))
        : null;
  }

  /** Calls whichever of the program's own methods the receiver selects. */
  @Nullable Variable dispatch(ClassInfo owner, Call call) {
    MethodSymbol declared =
        symbols.virtualMethod(symbols.typeOf(owner), call.name(), call.descriptor());
    if (forwarded.add(declared)) {
      forwardFromUnknown(owner, declared, call);
    }
    return call.body().call(declared, operandsOf(call, true));
  }

  /** Starts a virtual method of a class, and returns the call that passes its operands on. */
  Call enter(ClassSymbol holder, String owner, String name, String descriptor, boolean onHost) {
    Body body = new Body(symbols.virtualMethod(holder, name, descriptor), onHost);
    return new Call(
        body, owner, name, descriptor, body.parameters().get(0), parametersOf(body, descriptor, 1));
  }

  /** One value for each parameter of a descriptor, given how many of the body's come before. */
  List<@Nullable Variable> parametersOf(Body body, String descriptor, int before) {
    Iterator<Variable> followed = body.parameters().listIterator(before);
    List<@Nullable Variable> values = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      values.add(
          translation.jdkTypes.isFollowed(type)
              ? followed.next()
              : translation.heap.anyOf(body, type));
    }
    return values;
  }

  /**
   * The unknown object may be any that escaped. With reflection it may also be a dynamic proxy, or
   * of a class that the analysis has never seen. So it is for a type without instances, such as an
   * annotation.
   */
  private void forwardFromUnknown(ClassInfo owner, MethodSymbol declared, Call call) {
    Body body =
        onUnknown.computeIfAbsent(
            symbols.virtualMethod(symbols.unknown, call.name(), call.descriptor()),
            method -> new Body(method, false));
    List<@Nullable Variable> operands = new ArrayList<>(body.parameters());
    operands.set(0, translation.heap.escaped(body));
    body.giveBack(body.call(declared, operands));
    if (!owner.isPlatform() && (translation.reflects || !translation.jdkTypes.isExtended(owner))) {
      body.parameters().forEach(argument -> translation.heap.escape(body, argument));
      body.giveBack(translation.heap.anyOf(body, call.result()));
    }
  }

  private List<@Nullable Variable> operandsOf(Call call, boolean withReceiver) {
    List<@Nullable Variable> operands = new ArrayList<>();
    if (withReceiver) {
      operands.add(call.receiver());
    }
    Type[] parameters = Type.getArgumentTypes(call.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      if (translation.jdkTypes.isFollowed(parameters[i])) {
        operands.add(call.arguments().get(i));
      }
    }
    return operands;
  }
}
