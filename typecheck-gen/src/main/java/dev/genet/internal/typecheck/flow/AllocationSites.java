package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.MethodInfo;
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
import soot.Local;
import soot.SootClass;
import soot.SootMethod;

/**
 * Makes objects. The JDK may call an object's overrides of its own methods at any time, so those
 * calls are written where the object is made.
 */
final class AllocationSites {
  private static final Set<String> COMPARING =
      Set.of("equals(Ljava/lang/Object;)Z", "compareTo(Ljava/lang/Object;)I");

  private final Model model;
  private final Heap heap;
  private final Map<ClassInfo, SootMethod> greeters = new HashMap<>();
  private final Map<Local, ClassInfo> classConstants = new HashMap<>();

  AllocationSites(Model model) {
    this.model = model;
    this.heap = model.heap;
  }

  Local make(Body body, ClassInfo type) {
    Type made = Type.getObjectType(type.name());
    if (type.isPlatform() && !model.jdkTypes.hasSlots(type)) {
      return heap.shared(body, Allocation.Kind.EXACT, made);
    }
    Local object = heap.allocate(body, Allocation.Kind.EXACT, made);
    if (!type.isPlatform()) {
      body.call(greeterOf(type), List.of(object));
    }
    return object;
  }

  Local classConstant(Body body, Type named) {
    Local constant =
        body.valueOf(heap.shared(body, Allocation.Kind.SOME, Type.getType(Class.class)));
    Optional.ofNullable(model.hierarchy.classOf(named))
        .ifPresent(type -> classConstants.put(constant, type));
    return constant;
  }

  /** The constants of the enum that a {@code Class} stands for. */
  @Nullable Local constantsOf(Body body, @Nullable Local enumClass) {
    ClassInfo type = classConstants.get(enumClass);
    return type == null ? heap.unknown(body) : constantsOf(body, type);
  }

  /** They have all escaped, since the JDK finds them by reflection. */
  @Nullable Local constantsOf(Body body, ClassInfo enumType) {
    Type type = Type.getObjectType(enumType.name());
    return body.union(
        heap.shared(body, Allocation.Kind.EXACT, type),
        body.filter(heap.escaped(body), model.classes.classOf(enumType)));
  }

  /** Gives a class the methods that it inherits from an interface, or from the JDK for one. */
  void inherit(SootClass made, ClassInfo type, Set<String> own) {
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
                        || (target.owner().isInterface() && model.whole.reached().contains(target)))
            .findFirst()
            .ifPresent(
                target -> {
                  Call call =
                      model.calls.enter(
                          made, type.name(), method.name(), method.descriptor(), false);
                  call.body().giveBack(model.calls.direct(target, call));
                });
      }
    }
  }

  /** Writes the JDK's calls of those of an object's methods that have these signatures. */
  void greet(
      Body body, Local object, Collection<ClassInfo> supertypes, Collection<String> signatures) {
    Set<List<Object>> written = new HashSet<>();
    for (ClassInfo parent : supertypes) {
      for (String signature : parent.isPlatform() ? signatures : Set.<String>of()) {
        MethodInfo overridden = parent.declared(signature);
        if (overridden != null
            && overridden.isVirtual()
            && written.add(List.of(signature, model.jdkTypes.hasSlots(parent)))) {
          callAsJdk(body, object, overridden);
        }
      }
    }
  }

  private SootMethod greeterOf(ClassInfo type) {
    SootMethod greeter = greeters.get(type);
    if (greeter == null) {
      greeter = model.classes.directMethod(model.classes.typeOf(type), true, "()V");
      greeters.put(type, greeter);
      Body body = new Body(model.classes.root, greeter, false);
      Local object = body.parameters().get(0);
      List<MethodInfo> methods = model.virtualMethodsOf(type);
      methods.forEach(model.scope::want);
      greet(body, object, type.supertypes(), methods.stream().map(MethodInfo::signature).toList());
      inherit(model.classes.classOf(type), type, Set.of());
      // A field that no code here names may still be filled by code that is not seen.
      type.lineage().stream()
          .filter(owner -> !owner.isPlatform())
          .flatMap(owner -> owner.fields().stream())
          .filter(field -> !field.isStatic() && model.jdkTypes.isFollowed(field.type()))
          .forEach(model.classes::fieldOf);
      ClassInfo base = type.platformSuperclass();
      boolean opaque =
          base != null && model.jdkTypes.inheritsSlots(base) && !model.jdkTypes.hasSlots(base);
      // The JDK finds an enum's constants by itself, and throws what a supplier makes.
      boolean known = type.isSubtypeOf("java/lang/Enum") || type.isSubtypeOf("java/lang/Throwable");
      heap.escape(body, opaque || known ? object : null);
    }
    return greeter;
  }

  private void callAsJdk(Body body, Local object, MethodInfo overridden) {
    ClassInfo owner = overridden.owner();
    Declaration declaration = Declaration.of(overridden);
    Parametric flows = new Parametric(model, body, owner, object).calledAs(declaration);
    Type[] erased = Type.getArgumentTypes(overridden.descriptor());
    List<@Nullable Local> arguments = new ArrayList<>();
    for (int i = 0; i < erased.length; i++) {
      if (COMPARING.contains(overridden.signature())) {
        heap.compare(body, object);
        arguments.add(heap.compared(body));
      } else {
        arguments.add(
            model.jdkTypes.hasSlots(owner)
                ? flows.produce(declaration.types().get(i))
                : heap.anyOf(body, erased[i]));
      }
    }
    Local result =
        model.calls.dispatch(
            owner,
            new Call(
                body, owner.name(), overridden.name(), overridden.descriptor(), object, arguments));
    if (model.jdkTypes.hasSlots(owner)) {
      flows.consume(declaration.result(), result);
      if (declaration.result().erasure().equals(JdkCalls.COMPARATOR)) {
        body.store(object, heap.sources, result);
      }
    } else if (!overridden.name().equals("clone")) {
      heap.escape(body, result);
    }
  }
}
