package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MainMethod;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapAnalysis;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Starts the analysis at {@code main}, and then at what no analysed code turned out to call. */
final class Roots {

  private final ProgramAnalysis analysis;
  private final Configuration configuration;

  Roots(ProgramAnalysis analysis) {
    this.analysis = analysis;
    configuration = analysis.configuration;
  }

  void addAll() {
    List<MethodInfo> onHost = applicationMethodsOf(analysis.partition.host());
    ClassInfo main = configuration.mainClass();
    (main != null
            ? Stream.of(main)
            : onHost.stream()
                .filter(method -> method.name().equals("main"))
                .map(MethodInfo::owner)
                .distinct())
        .forEach(this::addMain);
    analysis.solve();

    Set<String> called = new HashSet<>();
    onHost.forEach(method -> method.calls().forEach(call -> called.add(call.name + call.desc)));
    for (MethodInfo method : uncalled(onHost, Side.HOST)) {
      boolean open = !method.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC);
      if (isForFrameworks(method)
          || (main == null && open && !called.contains(method.signature()))) {
        addOnHost(method);
      }
    }
    analysis.solve();

    Map<MethodInfo, ClassInfo> offered = new LinkedHashMap<>();
    for (BoundaryMethod entryMethod : analysis.partition.entryMethods()) {
      if (configuration.isApplication(entryMethod.method().owner())) {
        offered.put(entryMethod.method(), entryMethod.entry());
      }
    }
    uncalled(offered.keySet(), Side.ENCLAVE)
        .forEach(method -> addEntryMethod(Objects.requireNonNull(offered.get(method)), method));
    for (MethodInfo method :
        uncalled(applicationMethodsOf(analysis.partition.enclave()), Side.ENCLAVE)) {
      ClassInfo owner = method.owner();
      if (configuration.isEntry(owner)
          && method.isVirtual()
          && configuration.frameworks().isDriven(owner, method)) {
        add(method, Side.ENCLAVE, List.of(analysis.madeElsewhere(owner, Side.ENCLAVE)));
      }
    }
    analysis.solve();
  }

  private void addMain(ClassInfo type) {
    MainMethod main = MainMethod.of(type);
    if (main == null || !HeapAnalysis.hasCode(main.method())) {
      return;
    }
    Side side = configuration.isEntry(main.method().owner()) ? Side.ENCLAVE : Side.HOST;
    Activation root = analysis.root(main.method(), side);
    analysis.mains.add(root);
    if (main.constructor() != null) {
      HeapObject receiver = analysis.madeElsewhere(type, side);
      root.parameter(0).add(receiver);
      add(main.constructor(), side, List.of(receiver));
    }
  }

  private List<MethodInfo> applicationMethodsOf(Slice side) {
    return side.reached().stream()
        .filter(method -> configuration.isApplication(method.owner()))
        .sorted(
            Comparator.comparing((MethodInfo method) -> method.owner().name())
                .thenComparing(MethodInfo::signature))
        .toList();
  }

  /** The methods of {@code Object} count as callable on every instance, which says nothing. */
  private List<MethodInfo> uncalled(Collection<MethodInfo> methods, Side side) {
    Set<MethodInfo> active = new HashSet<>();
    analysis.activations.stream()
        .filter(one -> one.side == side)
        .forEach(one -> active.add(one.method));
    return methods.stream()
        .filter(method -> !active.contains(method) && HeapAnalysis.hasCode(method))
        .filter(
            method ->
                !method
                    .name()
                    .matches("<clinit>|equals|hashCode|toString|compareTo|clone|finalize"))
        .toList();
  }

  private boolean isForFrameworks(MethodInfo method) {
    return method.node().visibleAnnotations != null
        || (method.isVirtual()
            && method.owner().supertypes().stream()
                .anyMatch(
                    type ->
                        !configuration.isApplication(type)
                            && type.declared(method.signature()) != null))
        || (method.isConstructor()
            && !analysis.instances.containsKey(method.owner())
            && method.owner().node().visibleAnnotations != null);
  }

  private void addOnHost(MethodInfo method) {
    List<HeapObject> made =
        instancesOf(method.owner())
            .filter(object -> object.side == Side.HOST && object.birth != null)
            .toList();
    List<HeapObject> receivers =
        made.isEmpty() || method.isConstructor()
            ? List.of(analysis.madeElsewhere(method.owner(), Side.HOST))
            : made.stream()
                .filter(object -> object.hasEscaped() || configuration.mainClass() == null)
                .toList();
    if (method.isStatic() || !receivers.isEmpty()) {
      add(method, Side.HOST, receivers);
    }
  }

  private void add(MethodInfo method, Side side, List<HeapObject> receivers) {
    Activation root = analysis.root(method, side);
    analysis.anytime.add(root);
    List<Pointer> operands = operandsOf(root, side, receivers);
    for (int i = 0; i < operands.size(); i++) {
      operands.get(i).flowTo(root.parameter(i));
    }
  }

  private void addEntryMethod(ClassInfo entry, MethodInfo method) {
    HeapObject madeElsewhere = analysis.madeElsewhere(entry, Side.ENCLAVE);
    Activation root = analysis.root(method, Side.ENCLAVE);
    analysis.anytime.add(root);
    List<HeapObject> receivers =
        method.isConstructor() ? List.of(madeElsewhere) : instancesOf(entry).toList();
    analysis.send(operandsOf(root, Side.HOST, receivers), root);
    analysis.receive(root, analysis.heap.pointer());
  }

  private List<Pointer> operandsOf(Activation root, Side caller, List<HeapObject> receivers) {
    List<Pointer> operands = new ArrayList<>();
    if (!root.method.isStatic()) {
      operands.add(analysis.heap.pointer());
      receivers.forEach(operands.get(0)::add);
    }
    for (Type type : Type.getArgumentTypes(root.method.descriptor())) {
      Pointer argument = analysis.heap.pointer();
      HeapObject entry = analysis.entryObjectOf(type);
      if (!Heap.isValue(type)) {
        argument.add(
            entry != null ? entry : new Unknown(analysis, type, caller, root.start(), argument));
      }
      operands.add(argument);
    }
    return operands;
  }

  private Stream<HeapObject> instancesOf(ClassInfo type) {
    return analysis.instances.entrySet().stream()
        .filter(made -> made.getKey().supertypes().contains(type))
        .flatMap(made -> made.getValue().stream());
  }
}
