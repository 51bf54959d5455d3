package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Makes objects. The JDK may call an object's overrides of its own methods at any time, so those
 * calls are written where the object is made.
 */
final class AllocationSites {
  private static final Set<String> COMPARING =
      Set.of("equals(Ljava/lang/Object;)Z", "compareTo(Ljava/lang/Object;)I");

  private final Translation translation;
  private final Heap heap;
  private final Map<ClassInfo, MethodSymbol> jdkCallbacks = new HashMap<>();
  private final Map<Variable, ClassInfo> classConstants = new HashMap<>();

  AllocationSites(Translation translation) {
    this.translation = translation;
    this.heap = translation.heap;
  }

  Variable make(Body body, ClassInfo type) {
    Type made = Type.getObjectType(type.name());
    if (type.isPlatform() && !translation.jdkTypes.hasSlots(type)) {
      return heap.shared(body, Allocation.Kind.EXACT, made);
    }
    Variable object = heap.allocate(body, Allocation.Kind.EXACT, made);
    if (!type.isPlatform()) {
      body.call(jdkCallbacksOf(type), List.of(object));
    }
    return object;
  }

  Variable classConstant(Body body, Type named) {
    Variable constant =
        body.copyOf(heap.shared(body, Allocation.Kind.SOME, Type.getType(Class.class)));
    Optional.ofNullable(translation.hierarchy.classOf(named))
        .ifPresent(type -> classConstants.put(constant, type));
    return constant;
  }

  /** The constants of the enum that a {@code Class} stands for. */
  @Nullable Variable constantsOf(Body body, @Nullable Variable enumClass) {
    ClassInfo type = classConstants.get(enumClass);
    return type == null ? heap.unknown(body) : constantsOf(body, type);
  }

  /** They have all escaped, since the JDK finds them by reflection. */
  @Nullable Variable constantsOf(Body body, ClassInfo enumType) {
    Type type = Type.getObjectType(enumType.name());
    return body.union(
        heap.shared(body, Allocation.Kind.EXACT, type),
        body.filter(heap.escaped(body), translation.symbols.classOf(enumType)));
  }

  /** Gives a class the methods that it inherits from an interface, or from the JDK for one. */
  void inherit(ClassSymbol made, ClassInfo type, Set<String> own) {
    Set<String> done = new HashSet<>(own);
    for (ClassInfo parent : type.supertypes()) {
      for (MethodInfo method : parent.isPlatform() ? List.<MethodInfo>of() : parent.methods()) {
        if (!parent.isInterface() || !method.isVirtual() || !done.add(method.signature())) {
          continue;
        }
        type.select(method.signature(), false).stream()
            .filter(target -> !target.isAbstract())
            .filter(
                target ->
                    target.owner().isPlatform()
                        || (target.owner().isInterface()
                            && translation.whole.reached().contains(target)))
            .findFirst()
            .ifPresent(
                target -> {
                  Call call =
                      translation.calls.enter(
                          made, type.name(), method.name(), method.descriptor(), false);
                  call.body().giveBack(translation.calls.direct(target, call));
                });
      }
    }
  }

  /** Writes the JDK's calls of those of an object's methods that have these signatures. */
  void writeJdkCallbacks(
      Body body, Variable object, Collection<ClassInfo> supertypes, Collection<String> signatures) {
    Set<List<Object>> written = new HashSet<>();
    for (ClassInfo parent : supertypes) {
      for (String signature : parent.isPlatform() ? signatures : Set.<String>of()) {
        MethodInfo overridden = parent.declared(signature);
        if (overridden != null
            && overridden.isVirtual()
            && written.add(List.of(signature, translation.jdkTypes.hasSlots(parent)))) {
          callAsJdk(body, object, overridden);
        }
      }
    }
  }

  private MethodSymbol jdkCallbacksOf(ClassInfo type) {
    MethodSymbol callbacks = jdkCallbacks.get(type);
    if (callbacks == null) {
      callbacks = translation.symbols.directMethod(translation.symbols.typeOf(type), true, "()V");
      jdkCallbacks.put(type, callbacks);
      Body body = new Body(callbacks, false);
      Variable object = body.parameters().get(0);
      List<MethodInfo> methods = translation.virtualMethodsOf(type);
      methods.forEach(translation.scope::want);
      writeJdkCallbacks(
          body, object, type.supertypes(), methods.stream().map(MethodInfo::signature).toList());
      inherit(translation.symbols.classOf(type), type, Set.of());
      // A field that no code here names may still be filled by code that is not seen.
      type.lineage().stream()
          .filter(owner -> !owner.isPlatform())
          .flatMap(owner -> owner.fields().stream())
          .filter(field -> !field.isStatic() && translation.jdkTypes.isFollowed(field.type()))
          .forEach(translation.symbols::fieldOf);
      ClassInfo base = type.platformSuperclass();
      boolean opaque =
          base != null
              && translation.jdkTypes.inheritsSlots(base)
              && !translation.jdkTypes.hasSlots(base);
      // The JDK finds an enum's constants by itself, and throws what a supplier makes.
      boolean known = type.isSubtypeOf("java/lang/Enum") || type.isThrowable();
      heap.escape(body, opaque || known ? object : null);
    }
    return callbacks;
  }

  private void callAsJdk(Body body, Variable object, MethodInfo overridden) {
    ClassInfo owner = overridden.owner();
    Declaration declaration = Declaration.of(overridden);
    TypeVariablePools pools =
        new TypeVariablePools(translation, body, owner, object).calledAs(declaration);
    Type[] erased = Type.getArgumentTypes(overridden.descriptor());
    List<@Nullable Variable> arguments = new ArrayList<>();
    for (int i = 0; i < erased.length; i++) {
      if (COMPARING.contains(overridden.signature())) {
        heap.compare(body, object);
        arguments.add(heap.compared(body));
      } else {
        arguments.add(
            translation.jdkTypes.hasSlots(owner)
                ? pools.produce(declaration.types().get(i))
                : heap.anyOf(body, erased[i]));
      }
    }
    Call call =
        new Call(body, owner.name(), overridden.name(), overridden.descriptor(), object, arguments);
    Variable result = translation.calls.dispatch(owner, call);
    translation.probes.note(call, result);
    if (translation.jdkTypes.hasSlots(owner)) {
      pools.consume(declaration.result(), result);
      if (declaration.result().erasure().equals(JdkCalls.COMPARATOR)) {
        body.store(object, heap.sources, result);
      }
    } else if (!overridden.name().equals("clone")) {
      heap.escape(body, result);
    }
  }
}
