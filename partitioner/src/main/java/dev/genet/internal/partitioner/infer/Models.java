package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Reason;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Keeps classes as <i>models</i>: as a mapper, a validator or a template engine uses them. A model
 * declares all its members, has the code of its constructors and properties, and makes the classes
 * of its fields and properties models too.
 */
final class Models {
  private static final Pattern SETTER = Pattern.compile("(set|with|add)[A-Z].*");
  private static final Pattern HOOK =
      Pattern.compile("(read|write)(Object|Resolve|Replace)|(before|after)(Unm|M)arshal");

  private final Guesses keeper;
  private final Predicate<ClassInfo> isMachinery;
  private final Predicate<ClassInfo> isScripted;
  private final Set<ClassInfo> done = new HashSet<>();
  private final Queue<ClassInfo> pending = new ArrayDeque<>();

  /**
   * @param isMachinery which classes are a part of the reflecting library, and no data of its
   *     user's. Those only get declarations.
   * @param isScripted of which classes any public method may be called, as by an expression
   */
  Models(Guesses keeper, Predicate<ClassInfo> isMachinery, Predicate<ClassInfo> isScripted) {
    this.isScripted = isScripted;
    this.keeper = keeper;
    this.isMachinery = isMachinery;
  }

  /** With its subclasses that have instances. */
  void keepObjectsOf(ClassInfo type, Item by) {
    addObjectsOf(type, by);
    finish();
  }

  void keep(ClassInfo type, Reason reason) {
    add(type, reason);
    finish();
  }

  /** For an object that a library sets up from its configuration. */
  void keepSetters(ClassInfo type, Reason reason) {
    for (ClassInfo owner : type.supertypes()) {
      keeper.declareAll(owner, reason);
      owner.methods().stream()
          .filter(
              method ->
                  !owner.isPlatform()
                      && method.has(Opcodes.ACC_PUBLIC)
                      && SETTER.matcher(method.name()).matches())
          .forEach(setter -> keeper.use(setter, reason));
    }
  }

  private void finish() {
    while (!pending.isEmpty()) {
      keepMembers(pending.remove());
    }
  }

  private void addObjectsOf(ClassInfo type, Item by) {
    Reason reason = new Reason(Cause.MODEL, by);
    add(type, reason);
    if (!type.isPlatform()) {
      keeper.solver.instancesOf(type).forEach(subclass -> add(subclass, reason));
    }
  }

  private void add(ClassInfo type, Reason reason) {
    if (!keeper.mayKeep(type)
        || (type.isPlatform()
            && (Sought.isContainer(type) || Sought.isReflective(type) || Sought.isText(type)))) {
      return;
    }
    if (type.isPlatform() || isMachinery.test(type)) {
      keeper.declare(type, reason);
    } else {
      keeper.load(type, reason);
    }
    if (done.add(type)) {
      pending.add(type);
    }
  }

  private void keepMembers(ClassInfo type) {
    Reason reason = new Reason(Cause.MODEL, type);
    type.supertypes().forEach(owner -> keeper.declareAll(owner, reason));
    if (type.isPlatform() || isMachinery.test(type)) {
      return;
    }
    Stream.ofNullable(type.node().permittedSubclasses)
        .flatMap(List::stream)
        .forEach(name -> follow(name, type));
    for (ClassInfo owner : type.supertypes()) {
      if (owner.isPlatform()) {
        continue;
      }
      Declaration.of(owner).types().stream()
          .flatMap(parent -> parent.classNames().skip(1))
          .forEach(name -> follow(name, owner));
      if (!isMachinery.test(owner)) {
        followAnnotations(owner);
        owner.fields().forEach(field -> keepField(field, reason));
        for (MethodInfo method : owner.methods()) {
          if (isUsed(method, type)) {
            keepMethod(method, type, reason);
          } else if (isScripted.test(owner)
              && method.has(Opcodes.ACC_PUBLIC)
              && !method.isConstructor()) {
            keeper.use(method, reason);
          }
        }
      }
    }
  }

  private void keepField(FieldInfo field, Reason reason) {
    if (!field.isStatic() && !field.has(Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC)) {
      keeper.use(field, reason);
      Declaration.of(field).result().classNames().forEach(name -> follow(name, field));
      followAnnotations(field);
    }
  }

  private void keepMethod(MethodInfo method, ClassInfo type, Reason reason) {
    keeper.use(method, reason);
    followAnnotations(method);
    if (!method.isConstructor() || isAnnotated(method) || type.isRecord()) {
      Declaration.of(method).types().stream()
          .flatMap(Generic::classNames)
          .forEach(name -> follow(name, method));
    }
  }

  private static boolean isUsed(MethodInfo method, ClassInfo type) {
    if (method.isInitializer() || method.has(Opcodes.ACC_SYNTHETIC)) {
      return false;
    } else if (method.isConstructor()) {
      return method.owner() == type && !type.isAbstract() && !type.isEnum();
    } else if (isAnnotated(method) || HOOK.matcher(method.name()).matches()) {
      return true;
    }
    int parameters = Type.getArgumentCount(method.descriptor());
    Type result = Type.getReturnType(method.descriptor());
    if (method.isStatic()) {
      return method
              .name()
              .matches("valueOf|of|from[A-Z]?\\w*|parse|builder|newBuilder|getDefaultInstance")
          && !method.has(Opcodes.ACC_PRIVATE);
    } else if (parameters == 0) {
      return result.getSort() != Type.VOID
          && (method.has(Opcodes.ACC_PUBLIC) || method.name().matches("(get|is)[A-Z].*"));
    }
    return parameters == 1
        && (SETTER.matcher(method.name()).matches()
            || method.owner().fields().stream()
                .anyMatch(field -> field.name().equals(method.name())));
  }

  private static boolean isAnnotated(MethodInfo method) {
    return AnnotationValues.on(method)
        .anyMatch(
            annotation ->
                !annotation.desc.matches(
                    "Ljava/lang/.*|.*(Nullable|Non[nN]ull|CheckReturnValue);"));
  }

  /** Such as subtypes, builders and converters. */
  private void followAnnotations(Item item) {
    new AnnotationValues(List.of(item))
        .classes()
        .filter(named -> named.getSort() == Type.OBJECT)
        .forEach(named -> follow(named.getInternalName(), item));
  }

  private void follow(String name, Item by) {
    Stream.ofNullable(keeper.find(name)).forEach(type -> addObjectsOf(type, by));
  }
}
