package dev.genet.internal.typecheck.callback;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Concatenation;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Follows the host's code from the implementations of a callback's method, by types alone. Its
 * answers only permit: what it misses is refused when it happens, with the rule that allows it.
 */
public final class HostCode {
  private static final List<String> OF_ANY_OBJECT =
      List.of("toString()Ljava/lang/String;", "hashCode()I", "equals(Ljava/lang/Object;)Z");

  private final Program program;
  private final Set<MethodInfo> reached;
  private final Multimap<ClassInfo, ClassInfo> instancesOf = LinkedHashMultimap.create();
  private final Multimap<ClassInfo, Lambda> lambdasOf = LinkedHashMultimap.create();
  private final Multimap<String, BoundaryMethod> entryMethods = LinkedHashMultimap.create();
  private final Map<Set<Handle>, Reach> found = new HashMap<>();

  /**
   * What some code may do.
   *
   * @param written the fields that it assigns, outside constructors
   * @param jdk what it calls of the JDK
   */
  public record Reach(
      Set<BoundaryMethod> entryMethods, Set<ClassInfo> made, Set<FieldInfo> written, JdkUses jdk) {}

  public HostCode(
      Program program,
      Set<MethodInfo> reached,
      Collection<ClassInfo> instantiated,
      List<BoundaryMethod> offered) {
    this.program = program;
    this.reached = reached;
    instantiated.stream()
        .filter(type -> !type.isInterface())
        .forEach(type -> type.supertypes().forEach(parent -> instancesOf.put(parent, type)));
    offered.forEach(method -> entryMethods.put(method.method().signature(), method));
    for (MethodInfo method : reached) {
      for (InvokeDynamicInsnNode call : method.instructions(InvokeDynamicInsnNode.class)) {
        if (DynamicCall.at(call) instanceof Lambda lambda) {
          interfacesOf(lambda)
              .flatMap(type -> type.supertypes().stream())
              .forEach(parent -> lambdasOf.put(parent, lambda));
        }
      }
    }
  }

  /** The host's classes that have a type, and instances. */
  public Collection<ClassInfo> instancesOf(ClassInfo type) {
    return instancesOf.get(type);
  }

  /** All that a call on some object of a type may run. */
  public Set<Handle> implementationsIn(ClassInfo type, MethodInfo called) {
    Set<Handle> all = new LinkedHashSet<>();
    instancesOf.get(type).forEach(made -> all.addAll(implementationsOf(made, called)));
    lambdasOf.get(type).forEach(lambda -> all.addAll(implementationsOf(lambda, called)));
    return all;
  }

  public static List<Handle> implementationsOf(ClassInfo made, MethodInfo called) {
    return made.select(called.signature(), called.isPackagePrivate()).stream()
        .map(method -> direct(method.owner().name(), method.name(), method.descriptor()))
        .toList();
  }

  public List<Handle> implementationsOf(Lambda lambda, MethodInfo called) {
    return lambda.methodName().equals(called.name())
            && lambda.methodDescriptors().contains(called.descriptor())
        ? List.of(lambda.body())
        : interfacesOf(lambda).flatMap(type -> implementationsOf(type, called).stream()).toList();
  }

  /** A call that runs this very method. */
  public static Handle direct(String owner, String name, String descriptor) {
    return new Handle(Opcodes.H_INVOKESPECIAL, owner, name, descriptor, false);
  }

  /** Whether the JDK may fill a field, by hashing or printing its object. */
  public static boolean isCache(FieldInfo field) {
    return OF_ANY_OBJECT.stream()
        .map(field.owner()::declared)
        .filter(Objects::nonNull)
        .flatMap(method -> method.instructions(FieldInsnNode.class).stream())
        .anyMatch(
            access ->
                access.getOpcode() == Opcodes.PUTFIELD
                    && access.owner.equals(field.owner().name())
                    && access.name.equals(field.name()));
  }

  public Reach from(Set<Handle> implementations) {
    return found.computeIfAbsent(implementations, roots -> new Search().run(roots));
  }

  private Stream<ClassInfo> interfacesOf(Lambda lambda) {
    return lambda.interfaces().stream()
        .map(type -> program.find(type.getInternalName()))
        .filter(Objects::nonNull);
  }

  private final class Search {
    private final Reach reach =
        new Reach(new HashSet<>(), new LinkedHashSet<>(), new HashSet<>(), new JdkUses(program));
    private final Set<Handle> seen = new HashSet<>();
    private final Set<MethodInfo> entered = new HashSet<>();
    private final Queue<Handle> pending = new ArrayDeque<>();

    Reach run(Set<Handle> roots) {
      roots.forEach(this::add);
      while (!pending.isEmpty()) {
        call(pending.remove());
      }
      return reach;
    }

    private void add(Handle call) {
      if (seen.add(call)) {
        pending.add(call);
      }
    }

    private void call(Handle call) {
      ClassInfo owner = program.find(call.getOwner());
      MethodInfo resolved =
          owner == null ? null : owner.resolveMethod(call.getName() + call.getDesc());
      if (owner == null || resolved == null) {
        return;
      }
      boolean virtual = resolved.isVirtual() && call.getTag() != Opcodes.H_INVOKESPECIAL;
      for (BoundaryMethod offered : entryMethods.get(resolved.signature())) {
        if (virtual ? offered.entry().supertypes().contains(owner) : offered.method() == resolved) {
          reach.entryMethods().add(offered);
        }
      }
      if (resolved.isConstructor()) {
        make(owner);
      }
      if (virtual) {
        implementationsIn(owner, resolved).forEach(this::add);
      } else {
        enter(resolved);
      }
      if (resolved.owner().isPlatform()) {
        reach.jdk().add(owner, resolved);
        Stream.of(Type.getArgumentTypes(resolved.descriptor())).forEach(this::handToJdk);
      }
    }

    private void enter(MethodInfo method) {
      if (!reached.contains(method) || !entered.add(method)) {
        return;
      }
      initialize(method.owner());
      for (AbstractInsnNode instruction : method.node().instructions) {
        Handle target = Site.targetOf(instruction);
        if (target != null && instruction.getOpcode() == Opcodes.INVOKESPECIAL) {
          add(direct(target.getOwner(), target.getName(), target.getDesc()));
        } else if (target != null) {
          add(target);
        } else if (DynamicCall.at(instruction) instanceof Concatenation joined) {
          Stream.of(Type.getArgumentTypes(joined.descriptor())).forEach(this::print);
        } else if (instruction instanceof FieldInsnNode access) {
          Stream.ofNullable(program.fieldOf(access)).forEach(field -> use(field, access, method));
        }
      }
    }

    private void use(FieldInfo field, FieldInsnNode access, MethodInfo user) {
      if (field.isStatic()) {
        initialize(field.owner());
      } else if (access.getOpcode() == Opcodes.PUTFIELD
          && !(user.isConstructor() && user.owner() == field.owner())) {
        reach.written().add(field);
      }
    }

    private void initialize(ClassInfo type) {
      Stream.ofNullable(type.initializer()).forEach(this::enter);
    }

    /** The JDK may call what a new object overrides of its own methods. */
    private void make(ClassInfo type) {
      if (!type.isPlatform() && reach.made().add(type)) {
        type.supertypes().stream()
            .filter(ClassInfo::isPlatform)
            .flatMap(parent -> parent.methods().stream())
            .filter(MethodInfo::isVirtual)
            .flatMap(method -> implementationsOf(type, method).stream())
            .filter(selected -> !program.get(selected.getOwner()).isPlatform())
            .forEach(this::add);
      }
    }

    private void handToJdk(Type parameter) {
      print(parameter.getSort() == Type.ARRAY ? parameter.getElementType() : parameter);
    }

    /** The JDK prints, hashes and compares whatever it is given. */
    private void print(Type operand) {
      OF_ANY_OBJECT.stream()
          .flatMap(signature -> entryMethods.get(signature).stream())
          .filter(
              offered ->
                  operand.getSort() == Type.OBJECT
                      && offered.entry().isSubtypeOf(operand.getInternalName()))
          .forEach(reach.entryMethods()::add);
    }
  }
}
