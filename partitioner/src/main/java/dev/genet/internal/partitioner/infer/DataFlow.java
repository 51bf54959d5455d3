package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.reach.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The steps that a value can take in the code that is reached so far. Calls of one method are not
 * told apart, nor are the fields of two objects.
 */
final class DataFlow {
  private static final Pattern STORES =
      Pattern.compile("(add|put|set|offer|compute|insert).*|push|merge|fill|arraycopy|<init>");

  private static final Type OBJECT = Type.getType(Object.class);

  /** An operand of an instruction. */
  private record Use(Site user, int operand) {}

  private final Solver solver;
  private final Program program;
  private final Uses uses;
  private final Map<MethodInfo, Map<AbstractInsnNode, List<Use>>> users = new HashMap<>();
  private final Map<String, List<MethodInfo>> targets = new HashMap<>();
  private final Map<MethodInfo, List<Site>> callers = new HashMap<>();
  private final Map<ClassInfo, Boolean> containers = new HashMap<>();

  DataFlow(Solver solver, Uses uses) {
    this.solver = solver;
    this.uses = uses;
    program = solver.program;
  }

  /** Call it when more code is reached. */
  void forgetCalls() {
    targets.clear();
    callers.clear();
  }

  /**
   * The declared class of what an origin makes, or of its elements. Null for a primitive, and for a
   * class that is missing.
   */
  @Nullable ClassInfo typeOf(Site origin) {
    Type type = declaredTypeOf(origin);
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    return program.classOf(element);
  }

  private static Type declaredTypeOf(Site origin) {
    AbstractInsnNode instruction = origin.instruction();
    if (instruction instanceof Origins.Parameter parameter) {
      int index = parameter.index - (origin.method().isStatic() ? 0 : 1);
      return index < 0
          ? Type.getObjectType(origin.method().owner().name())
          : Type.getArgumentTypes(origin.method().descriptor())[index];
    } else if (instruction instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (instruction instanceof FieldInsnNode access) {
      return Type.getType(access.desc);
    } else if (instruction instanceof TypeInsnNode named
        && named.getOpcode() != Opcodes.INSTANCEOF) {
      return Type.getObjectType(named.desc);
    } else if (instruction instanceof LdcInsnNode load) {
      return Type.getType(
          load.cst instanceof Type
              ? Class.class
              : load.cst instanceof String ? String.class : int.class);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      return Type.getReturnType(dynamic.desc);
    }
    return instruction.getOpcode() == Opcodes.AALOAD ? OBJECT : Type.VOID_TYPE;
  }

  boolean isContainer(ClassInfo type) {
    return containers.computeIfAbsent(type, Sought::isContainer);
  }

  /** Whether a call is one whose code is not followed: the JDK's, or a container's. */
  boolean isOpaque(MethodInsnNode call) {
    MethodInfo resolved = program.methodOf(call);
    return resolved == null
        || resolved.owner().isPlatform()
        || (isContainer(resolved.owner())
            && !resolved.isConstructor()
            && isCollection(resolved.owner()));
  }

  private static boolean isCollection(ClassInfo type) {
    return type.isSubtypeOf("java/util/Collection") || type.isSubtypeOf("java/util/Map");
  }

  /** The origins of an operand of a call or a lambda, casts among them. A receiver is the first. */
  static Stream<Site> argument(Site call, int index) {
    return operand(call, operandCount(call) - 1 - index);
  }

  static Stream<Site> arguments(Site call) {
    return IntStream.range(0, operandCount(call)).boxed().flatMap(index -> argument(call, index));
  }

  static Stream<Site> operand(Site user, int depth) {
    return user.method().origins().upToCasts(user.instruction(), depth).stream().map(user::at);
  }

  private static int operandCount(Site call) {
    return call.instruction() instanceof MethodInsnNode invoke
        ? Type.getArgumentCount(invoke.desc) + (invoke.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1)
        : Objects.requireNonNull(DynamicCall.at(call.instruction())).operandCount();
  }

  /** What its callers pass for a parameter. */
  Stream<Site> passedTo(MethodInfo method, int index) {
    Stream<Site> byJdk =
        method.name().equals("computeValue")
            ? uses.callsOf("get(Ljava/lang/Class;)Ljava/lang/Object;").stream()
                .flatMap(call -> argument(call, 1))
            : Stream.empty();
    return Stream.concat(
        byJdk,
        callers.computeIfAbsent(method, uses::callersOf).stream()
            .flatMap(caller -> passedBy(caller, index)));
  }

  /** What a call passes for a parameter, or what a lambda will pass to its body. */
  Stream<Site> passedBy(Site caller, int index) {
    if (!(DynamicCall.at(caller.instruction()) instanceof Lambda lambda)) {
      return argument(caller, index);
    }
    int operand = lambda.constructs() ? index - 1 : index;
    if (operand < 0) {
      return Stream.empty();
    }
    return operand < lambda.operandCount() ? argument(caller, operand) : givenTo(lambda, caller);
  }

  /**
   * A lambda of the JDK's types is taken to get the other operands of the call that it goes into.
   */
  private Stream<Site> givenTo(Lambda lambda, Site creation) {
    ClassInfo type = program.find(lambda.interfaces().get(0).getInternalName());
    Stream<Site> calls =
        type == null || type.isPlatform()
            ? usersOf(creation).stream()
                .map(Use::user)
                .filter(user -> user.instruction() instanceof MethodInsnNode)
            : lambda.methodDescriptors().stream()
                .flatMap(descriptor -> uses.callsOf(lambda.methodName() + descriptor).stream())
                .filter(
                    call ->
                        call.instruction() instanceof MethodInsnNode invoke
                            && type.isSubtypeOf(invoke.owner));
    return calls
        .flatMap(DataFlow::arguments)
        .filter(origin -> origin.instruction() != creation.instruction());
  }

  Stream<Site> storedIn(FieldInfo field) {
    return uses.storesTo(field).stream().flatMap(store -> operand(store, 0));
  }

  /**
   * What the methods that a call may run return. A parameter that is handed back is this call's own
   * argument.
   */
  Stream<Site> resultsOf(Site call) {
    return targetsOf((MethodInsnNode) call.instruction())
        .flatMap(
            target ->
                target
                    .returnedValues()
                    .flatMap(
                        origin ->
                            origin instanceof Origins.Parameter parameter
                                ? argument(call, parameter.index)
                                : Stream.of(new Site(target, origin))));
  }

  Stream<Site> returnedBy(MethodInfo method) {
    return solver.reached().contains(method) && method.node().instructions.size() > 0
        ? method.returnedValues().map(origin -> new Site(method, origin))
        : Stream.empty();
  }

  private Stream<MethodInfo> targetsOf(MethodInsnNode call) {
    return targets
        .computeIfAbsent(
            call.getOpcode() + call.owner + "." + call.name + call.desc,
            key -> selectedBy(call).toList())
        .stream();
  }

  private Stream<MethodInfo> selectedBy(MethodInsnNode call) {
    MethodInfo resolved = program.methodOf(call);
    if (resolved == null) {
      return Stream.empty();
    }
    Stream<MethodInfo> overriding =
        resolved.isVirtual() && call.getOpcode() != Opcodes.INVOKESPECIAL
            ? solver.instancesOf(program.get(call.owner)).stream()
                .flatMap(type -> type.select(resolved.signature(), false).stream())
            : Stream.empty();
    return Stream.concat(Stream.of(resolved), overriding)
        .distinct()
        .filter(
            target -> solver.reached().contains(target) && target.node().instructions.size() > 0);
  }

  /**
   * What is put into an array or a container, wherever that goes from its origin.
   *
   * @param visited the places that have been searched, to which this adds
   */
  List<Site> contentsOf(Site container, Set<AbstractInsnNode> visited) {
    List<Site> contents = new ArrayList<>();
    Queue<Site> aliases = new ArrayDeque<>(List.of(container));
    while (!aliases.isEmpty()) {
      Site alias = aliases.remove();
      // What is held as a plain object is seldom filled through that reference.
      if (visited.add(alias.instruction())
          && (alias == container || !declaredTypeOf(alias).equals(OBJECT))) {
        usersOf(alias).forEach(use -> follow(alias, use, contents::add, aliases::add));
      }
    }
    return contents;
  }

  private void follow(Site alias, Use use, Consumer<Site> contents, Consumer<Site> aliases) {
    Site user = use.user();
    if (user.instruction() instanceof MethodInsnNode call) {
      if (!isOpaque(call)) {
        targetsOf(call)
            .forEach(
                target ->
                    aliases.accept(new Site(target, target.origins().parameter(use.operand()))));
      } else if (STORES.matcher(call.name).matches()
          && use.operand() == (call.name.equals("arraycopy") ? 2 : 0)) {
        arguments(user).forEach(contents);
      }
    } else if (user.instruction() instanceof FieldInsnNode store) {
      Stream.ofNullable(program.fieldOf(store))
          .flatMap(field -> uses.loadsOf(field).stream())
          .forEach(aliases);
    } else if (user.instruction().getOpcode() == Opcodes.AASTORE) {
      operand(user, 0).forEach(contents);
    } else if (!(alias.instruction() instanceof Origins.Parameter)) {
      callers.computeIfAbsent(user.method(), uses::callersOf).stream()
          .filter(caller -> caller.instruction() instanceof MethodInsnNode)
          .forEach(aliases);
    }
  }

  private List<Use> usersOf(Site origin) {
    return users
        .computeIfAbsent(origin.method(), DataFlow::indexUses)
        .getOrDefault(origin.instruction(), List.of());
  }

  /** Of calls, stores into fields, returns, and the arrays that are stored into. */
  private static Map<AbstractInsnNode, List<Use>> indexUses(MethodInfo method) {
    Map<AbstractInsnNode, List<Use>> index = new HashMap<>();
    for (AbstractInsnNode instruction : method.node().instructions) {
      Site user = new Site(method, instruction);
      int count =
          switch (instruction.getOpcode()) {
            case Opcodes.PUTFIELD, Opcodes.PUTSTATIC, Opcodes.ARETURN, Opcodes.AASTORE -> 1;
            default -> instruction instanceof MethodInsnNode ? operandCount(user) : 0;
          };
      for (int i = 0; i < count; i++) {
        for (AbstractInsnNode origin :
            user.operand(instruction.getOpcode() == Opcodes.AASTORE ? 2 : count - 1 - i)) {
          index.computeIfAbsent(origin, key -> new ArrayList<>()).add(new Use(user, i));
        }
      }
    }
    return index;
  }
}
