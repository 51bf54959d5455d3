package dev.genet.internal.partitioner.demand;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.JdkNeeds;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.Implementation;
import dev.genet.internal.partitioner.jdk.Implementations;
import dev.genet.internal.partitioner.jdk.LibraryStrings;
import dev.genet.internal.partitioner.jdk.ReflectiveUse;
import dev.genet.internal.partitioner.jdk.Root;
import dev.genet.internal.partitioner.jdk.VarHandles;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.DeclarationPlugin;
import dev.genet.internal.partitioner.reach.NativeStrings;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Runs the solver over the shredded application, and follows nothing of the JDK. What it has then
 * found of the JDK is where the linker goes on.
 */
final class RootFinder implements Plugin {
  private static final Reason APPLICATION = Reason.root(Cause.APPLICATION);

  final Solver solver;

  private final Plan plan;
  private final List<ClassInfo> own;
  private final Implementations implementations;
  private final DeclarationPlugin declarations;
  private final CodePlugin code;

  /** Those that the solver knows nothing of. */
  private final SortedSet<Root> named = new TreeSet<>();

  /** The methods that hold each name of an algorithm or a charset. */
  private final Multimap<String, Reason> holders = LinkedHashMultimap.create();

  RootFinder(Plan plan, Program enclave, List<ClassInfo> own, Implementations implementations) {
    this.plan = plan;
    this.own = own;
    this.implementations = implementations;
    solver = new Solver(enclave, type -> false);
    declarations = new DeclarationPlugin(solver);
    code = new CodePlugin(solver);
    solver.add(this);
  }

  /** All that shredding left, and the native libraries that come with it. */
  void followCode(ClassPath classPath) {
    for (ClassInfo type : own) {
      solver.keep(type, APPLICATION);
      type.fields().forEach(field -> solver.keep(field, APPLICATION));
      type.methods().forEach(method -> solver.reach(method, APPLICATION));
      // What the build generated is made by Genet's runtime.
      if (plan.enclave().isLive(type) || !plan.enclave().keeps(type)) {
        solver.instantiate(type, APPLICATION);
      }
    }
    solver.solve();
    Stream.concat(
            plan.capabilities().nativeLibraries().values().stream().map(NativeStrings::read),
            plan.enclave().bundledLibraries(classPath).stream())
        .forEach(library -> LibraryStrings.keep(solver, library));
  }

  /** The uses that no instruction shows. */
  void followRules(Map<Implementation, Cause> included, boolean loadsServices) {
    included.forEach((one, cause) -> one.keep(solver, Reason.root(cause)));
    JdkNeeds needs = plan.jdk();
    needs.uses().forEach((item, edges) -> edges.forEach(edge -> use(find(item), edge)));
    // Reflection may go on with what a method returns, whose class the code need not name.
    needs.uses().entrySet().stream()
        .filter(
            use ->
                use.getKey().isMethod()
                    && use.getValue().stream().anyMatch(edge -> !edge.cause().onlyNames()))
        .map(use -> Type.getReturnType(use.getKey().descriptor()))
        .filter(result -> result.getSort() == Type.OBJECT)
        .flatMap(result -> Stream.ofNullable(solver.program.find(result.getInternalName())))
        .distinct()
        .forEach(this::lookUpOnAny);
    for (String name : needs.classes()) {
      ClassInfo type = solver.mention(name, APPLICATION);
      if (type != null) {
        lookUpOnAny(type);
        if (loadsServices) {
          load(type);
        }
      }
    }
  }

  /** A stream may hold any class. Those that the application does not name are missed by name. */
  void deserialize() {
    plan.jdk().classes().stream()
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .filter(type -> !type.isAbstract() && type.isSubtypeOf("java/io/Serializable"))
        .forEach(type -> solver.instantiate(type, Reason.root(Cause.LOOKED_UP_BY_THE_JDK)));
  }

  SortedSet<Root> solve() {
    solver.solve();
    TreeSet<Root> roots = new TreeSet<>(named);
    Root.foundBy(solver, type -> !Subclasses.isOwn(type)).forEach(roots::add);
    return Collections.unmodifiableSortedSet(roots);
  }

  /** For the JDK's items that the roots name, or keep at first hand. The best comes first. */
  Map<Symbol, List<Edge>> reasons() {
    Multimap<Symbol, Reason> reasons = LinkedHashMultimap.create();
    solver
        .result()
        .explain()
        .forEach(
            (item, best) -> {
              if (!Subclasses.isOwn(item.owner())) {
                reasons.put(Symbol.of(item), best);
                reasons.putAll(Symbol.of(item), solver.reasonsFor(item));
              }
            });
    holders.forEach(
        (name, reason) ->
            implementations.named(name).stream()
                .flatMap(one -> Stream.ofNullable(solver.program.find(one.className())))
                .flatMap(
                    type ->
                        Stream.<Item>concat(
                            Stream.of(type), type.membersNamed(MethodInfo.CONSTRUCTOR).stream()))
                .forEach(item -> reasons.put(Symbol.of(item), reason)));
    // That stands for edges of the application's own analysis, which the others repeat.
    reasons.values().removeIf(APPLICATION::equals);
    return ImmutableMap.copyOf(
        Maps.transformValues(reasons.asMap(), all -> all.stream().map(Reason::edge).toList()));
  }

  @Override
  public void onKept(Item item) {
    if (Subclasses.isOwn(item.owner())) {
      declarations.onKept(item);
    }
  }

  @Override
  public void onReached(MethodInfo method) {
    if (!Subclasses.isOwn(method.owner())) {
      return;
    }
    code.onReached(method);
    List<AbstractInsnNode> instructions = method.instructions(AbstractInsnNode.class);
    if (!method.owner().isSubtypeOf("java/util/ResourceBundle")) {
      Instructions.textsIn(instructions).forEach(text -> onText(text, method));
    }
    Instructions.callsIn(instructions)
        .filter(call -> call.owner.equals(VarHandles.HANDLE))
        .forEach(call -> named.add(Root.Kind.ACCESS_MODE.named(call.name)));
    String type = Implementation.typeOfferedBy(method.owner().name(), method.name());
    if (!type.isEmpty()
        && implementations.all().stream().anyMatch(one -> one.type().equals(type))) {
      named.add(Root.Kind.ALGORITHM_TYPE.named(type));
    }
  }

  private void onText(String text, MethodInfo holder) {
    Reason reason = new Reason(Cause.NAMED_BY_A_CONSTANT, holder);
    for (String name : Implementations.namesIn(text)) {
      for (Implementation one : implementations.named(name)) {
        holders.put(name, reason);
        if (one.isCharset()) {
          one.keep(solver, reason);
        } else {
          named.add(Root.Kind.ALGORITHM.named(name));
        }
      }
    }
  }

  private void use(@Nullable Item item, Edge edge) {
    Reason reason =
        new Reason(edge.cause(), edge.by() == null ? null : find(edge.by()), edge.source());
    if (edge.cause().onlyNames()) {
      Stream.ofNullable(item).forEach(declared -> solver.keep(declared, reason));
    } else if (!(item instanceof ClassInfo type)) {
      Stream.ofNullable(item).forEach(member -> solver.use(member, reason));
    } else if (edge.cause() == Cause.INCLUDE_RULE) {
      ReflectiveUse.ofWhole(solver, type, reason);
      load(type);
    } else if (edge.cause() == Cause.DYNAMIC_PROXY) {
      solver.instantiate(type, reason);
    } else {
      solver.keep(type, reason);
      solver.initialize(type, type);
    }
  }

  /** Of the JDK's classes, only those that the application names are taken to be meant. */
  private void lookUpOnAny(ClassInfo type) {
    for (MethodInfo method : type.methods()) {
      if (method.has(Opcodes.ACC_PUBLIC)) {
        plan.jdk()
            .methodsOfAnyClass()
            .getOrDefault(method.name(), List.of())
            .forEach(edge -> use(method, edge));
      }
    }
  }

  private void load(ClassInfo service) {
    if (solver.program.jdk().modules().values().stream()
        .flatMap(module -> module.descriptor().provides().stream())
        .anyMatch(provides -> provides.service().equals(service.toString()))) {
      named.add(Root.Kind.SERVICE.of(service));
    }
  }

  private @Nullable Item find(Symbol symbol) {
    return symbol.findIn(solver.program);
  }
}
