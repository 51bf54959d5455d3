package dev.genet.internal.typecheck.callback;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.Crossability;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Which flows cross, and which methods of their ports the other side's code may call. */
public final class FlowFacts {
  /** For a port's method, the JDK's methods besides its namesake that a facade serves by it. */
  private static final Map<String, String> ALSO_SERVES =
      Map.of(
          "read", "read(?!Line).*|transferTo|skipNBytes",
          "readLine", "lines",
          "skip", "skipNBytes",
          "write", "write.*|append|print.*|format",
          "print", "append|printf|format",
          "format", "printf",
          "hasNext", "forEachRemaining",
          "next", "forEachRemaining",
          "complete", "completeOnTimeout|completeAsync",
          "completeExceptionally", "orTimeout|completeAsync");

  /** They choose a stage's outcome. */
  private static final String MUTATIONS = "complete.*|obtrude.*";

  /** What the JDK calls on a stream that it is handed, as in flatMap and concat. */
  private static final String CALLED_BY_JDK =
      "spliterator|iterator|sequential|isParallel|forEach|onClose";

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Set<Flow> entering;
  private final List<LeavingFlows.Use> leaving;
  private final Code code;
  private final Supplier<JdkUses> ofHost;
  private final Supplier<JdkUses> ofEnclave;
  private final Supplier<Multimap<String, AbstractInsnNode>> mutations =
      Suppliers.memoize(this::findMutations);

  /** {@code hostIsOpen} says that the host has code that the build does not see. */
  public record Code(
      Collection<MethodInfo> onHost, Collection<MethodInfo> inEnclave, boolean hostIsOpen) {}

  /** {@code entering} are the kinds that inputs declare. */
  public FlowFacts(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Set<Flow> entering,
      List<LeavingFlows.Use> leaving,
      Code code) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    this.entering = entering;
    this.leaving = leaving;
    this.code = code;
    ofHost = Suppliers.memoize(() -> JdkUses.of(program, code.onHost()));
    ofEnclave = Suppliers.memoize(() -> JdkUses.of(program, code.inEnclave()));
  }

  public static WireClass wireClassOf(String binaryName) {
    return WireClass.listed(Type.getObjectType(binaryName.replace('.', '/')));
  }

  public ClassInfo classOf(String binaryName) {
    return program.get(binaryName.replace('.', '/'));
  }

  /** Whether instances of a class cross as flows, and not as copies or entry objects. */
  public boolean stays(ClassInfo type) {
    return crossability.isStayingFlow(type);
  }

  public List<LeavingFlows.Use> leaving() {
    return leaving;
  }

  public Set<Flow> leavingKinds() {
    Set<Flow> kinds = EnumSet.noneOf(Flow.class);
    leaving.forEach(use -> kinds.add(use.kind()));
    if (entering.contains(Flow.STAGE)) {
      kinds.add(Flow.LISTENER);
    }
    return kinds;
  }

  public FlowReentries reentries() {
    return new FlowReentries(program, ofHost.get());
  }

  /** What the host may call on the enclave's flows, as far as types tell. */
  public List<BoundaryMethod> entryMethods() {
    return leavingKinds().stream()
        .flatMap(
            kind ->
                offered(kind, kind.adapter, ofHost.get(), code.hostIsOpen(), isReturnedToJdk(kind)))
        .toList();
  }

  /** What the enclave may call on one of the host's. */
  public List<BoundaryMethod> methodsOf(Flow kind) {
    return offered(kind, kind.port, ofEnclave.get(), false, isTraversedByJdk(kind)).toList();
  }

  public Stub stubOf(Flow kind) {
    List<BoundaryMethod> offered = methodsOf(kind);
    Set<String> forwarded =
        offered.stream().map(each -> each.method().signature()).collect(Collectors.toSet());
    Stream<MethodInfo> trapped =
        kind.isPipeline()
            ? instanceMethodsOf(classOf(kind.type))
                .filter(method -> !method.name().matches(CALLED_BY_JDK + "|close"))
                .filter(method -> !isCalled(kind, method.name(), ofEnclave.get()))
            : instanceMethodsOf(classOf(kind.port))
                .filter(method -> !forwarded.contains(method.signature()));
    return new Stub(
        kind.stub().replace('.', '/'),
        List.of(classOf(kind.type).name()),
        Operation.ofAll(offered),
        trapped.map(MethodInfo::signature).distinct().toList());
  }

  /** The host's instructions that may complete a future of the enclave, by the port's method. */
  public Multimap<String, AbstractInsnNode> mutations() {
    return mutations.get();
  }

  public static boolean isMutation(BoundaryMethod port) {
    return port.method().name().matches(MUTATIONS);
  }

  /** Whether an {@code Include} offers a port's method, whatever the code calls. */
  public boolean isIncluded(Flow kind, String name) {
    return configuration.included().stream()
        .anyMatch(
            item ->
                item instanceof MethodInfo method
                    && classOf(kind.shownAs()).supertypes().contains(method.owner())
                    && serves(name, method.name()));
  }

  /** The types with which the host may complete the enclave's futures. */
  public List<String> outcomes() {
    if (!leavingKinds().contains(Flow.STAGE)
        || entryMethods().stream().noneMatch(FlowFacts::isMutation)) {
      return List.of();
    }
    return Stream.concat(
            leaving.stream()
                .filter(use -> use.kind() == Flow.STAGE)
                .flatMap(use -> use.element().with(Map.of()).classNames()),
            Stream.of("java/lang/Throwable"))
        .toList();
  }

  /** The entry methods whose results tell the enclave's flows from the host's. */
  public Set<String> watchedSignatures() {
    return leaving.stream()
        .map(LeavingFlows.Use::resultOf)
        .filter(Objects::nonNull)
        .map(method -> method.method().signature())
        .collect(Collectors.toSet());
  }

  /** As the inherited {@code stream} and {@code forEach} of a stub use its iterator. */
  private boolean isTraversedByJdk(Flow kind) {
    return kind == Flow.ITERATOR
        && configuration.boundary().callbacks().types().keySet().stream()
            .anyMatch(type -> type.isSubtypeOf("java/lang/Iterable"));
  }

  /** As {@code Iterable.forEach} gets the iterator of a proxy. */
  private boolean isReturnedToJdk(Flow kind) {
    return leaving.stream()
        .filter(use -> use.kind() == kind)
        .flatMap(use -> Stream.ofNullable(use.resultOf()))
        .anyMatch(
            entry ->
                entry.entry().supertypes().stream()
                    .anyMatch(
                        type ->
                            type.isPlatform()
                                && type.declared(entry.method().signature()) != null));
  }

  private Stream<BoundaryMethod> offered(
      Flow kind, String through, JdkUses uses, boolean isOpen, boolean reachesJdk) {
    ClassInfo owner = classOf(through);
    boolean anyUse = isOpen || reachesJdk || uses.handsOver(classOf(kind.shownAs()));
    return instanceMethodsOf(classOf(kind.port))
        .filter(
            method ->
                isEssential(kind, method.name())
                    || isCalled(kind, method.name(), uses)
                    || (anyUse && isOfAnyUser(kind, method.name(), isOpen)))
        .map(method -> Objects.requireNonNull(owner.resolveMethod(method.signature())))
        .map(method -> new BoundaryMethod(owner, method));
  }

  /** No facade of this kind works without it. */
  private static boolean isEssential(Flow kind, String name) {
    return kind.isPipeline() || kind == Flow.LISTENER || kind.runsNoCodeIn(name);
  }

  /** The JDK changes no stage or collection that it is handed. A framework may cancel. */
  private static boolean isOfAnyUser(Flow kind, String name, boolean isOpen) {
    return !name.matches(MUTATIONS) && (isOpen || (kind != Flow.STAGE && !name.equals("remove")));
  }

  private boolean isCalled(Flow kind, String name, JdkUses uses) {
    return isIncluded(kind, name)
        || uses.callsOn(classOf(kind.shownAs())).anyMatch(called -> serves(name, called.name()));
  }

  private static boolean serves(String port, String ofJdk) {
    return port.equals(ofJdk) || ofJdk.matches(ALSO_SERVES.getOrDefault(port, port));
  }

  private Multimap<String, AbstractInsnNode> findMutations() {
    Multimap<String, AbstractInsnNode> found = LinkedHashMultimap.create();
    List<String> names =
        entryMethods().stream()
            .filter(FlowFacts::isMutation)
            .map(port -> port.method().name())
            .toList();
    for (MethodInfo method : names.isEmpty() ? List.<MethodInfo>of() : code.onHost()) {
      for (AbstractInsnNode at : method.node().instructions) {
        Handle target = Site.targetOf(at);
        if (target != null && Flow.declaredAs(target.getOwner()) == Flow.STAGE) {
          names.stream()
              .filter(name -> serves(name, target.getName()))
              .forEach(name -> found.put(name, at));
        }
      }
    }
    return found;
  }

  private static Stream<MethodInfo> instanceMethodsOf(ClassInfo type) {
    return type.supertypes().stream()
        .filter(ClassInfo::isInterface)
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.isVirtual() && method.has(Opcodes.ACC_PUBLIC))
        .sorted(Comparator.comparing(MethodInfo::signature));
  }
}
