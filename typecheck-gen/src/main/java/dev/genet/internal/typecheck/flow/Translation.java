package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The whole program as pointer statements, with the JDK and reflection replaced by models of them.
 */
final class Translation {
  final Program program;
  final Configuration configuration;
  final WholeProgram whole;
  final AnalysisScope scope;
  final boolean reflects;
  final Hierarchy hierarchy;
  final JdkTypes jdkTypes;
  final PointerSymbols symbols;
  final Heap heap;
  final HostCalls hostCalls;
  final CallWriter calls;
  final Probes probes;
  final AllocationSites allocationSites;
  final LambdaClasses lambdas;

  private final Map<ClassInfo, ClassInfo> shields;
  private final List<BoundaryMethod> entryMethods;

  /**
   * A constant shares its allocation with all that the same factory makes, so another goes with it.
   */
  final Map<FieldInfo, Allocation> markers = new HashMap<>();

  Translation(
      Program program,
      Configuration configuration,
      WholeProgram whole,
      JdkTypes jdkTypes,
      List<BoundaryMethod> entryMethods) {
    this.program = program;
    this.whole = whole;
    shields = configuration.boundary().shields();
    this.configuration = configuration;
    this.entryMethods = entryMethods;
    scope = new AnalysisScope(configuration, whole);
    reflects = scope.isPartial() || whole.reflects();
    hierarchy = new Hierarchy(program);
    this.jdkTypes = jdkTypes;
    symbols = new PointerSymbols(hierarchy, jdkTypes);
    heap = new Heap(symbols, jdkTypes, hierarchy);
    hostCalls = new HostCalls(entryMethods);
    probes = new Probes(symbols, whole.watched());
    calls = new CallWriter(this);
    allocationSites = new AllocationSites(this);
    lambdas = new LambdaClasses(this);
  }

  void write() {
    scope.drain(
        method -> {
          new MethodTranslator(this, method).run();
          if (method.isInitializer()) {
            heap.start.call(calls.methodOf(method), List.of());
          }
        },
        method -> UnseenCode.writeStub(this, method));
    whole.constants().forEach(this::mark);
    new UnseenCode(this, entryMethods).write();
    scope.drainOutside(method -> UnseenCode.writeStub(this, method));
    heap.exposeFields(reflects);
    symbols.link();
  }

  private void mark(SharedConstant constant) {
    ClassInfo type = hierarchy.classOf(constant.type());
    if (constant.exact() && type != null && !type.isPlatform()) {
      markers.put(
          constant.field(),
          new Allocation(heap.allocations.size(), Allocation.Kind.EXACT, constant.type()));
      heap.start.storeStatic(
          symbols.fieldOf(constant.field()),
          heap.allocate(heap.start, Allocation.Kind.EXACT, constant.type()));
    }
  }

  /** Where the host makes a shielded entry class, the enclave makes the shield. */
  @Nullable Variable make(Body body, String className) {
    ClassInfo type = program.find(className);
    if (type == null) {
      return null;
    }
    ClassInfo shield = body.onHost ? shields.get(type) : null;
    return allocationSites.make(body, shield == null ? type : shield);
  }

  @Nullable Variable call(Call call, boolean virtual) {
    if (call.body().onHost && call.name().equals(MethodInfo.CONSTRUCTOR)) {
      ClassInfo shield = shields.get(program.find(call.owner()));
      if (shield != null) {
        calls.write(call.of(shield.name()), false);
      }
    }
    return calls.write(call, virtual);
  }

  @Nullable Variable cast(Body body, @Nullable Variable value, Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (!jdkTypes.isFollowed(type)) {
      return heap.anyOf(body, type);
    }
    return known != null && known.isEnum()
        ? allocationSites.constantsOf(body, known)
        : body.filter(value, symbols.typeOf(type));
  }

  /** The program's own methods that a virtual call can run on an instance of a type. */
  List<MethodInfo> virtualMethodsOf(ClassInfo type) {
    return type.supertypes().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.isVirtual() && whole.reached().contains(method))
        .toList();
  }
}
