package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Door;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.proxy.StandIns;
import dev.genet.internal.proxy.Surface;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossing;
import dev.genet.internal.typecheck.Crossings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Analyses both sides together. What the host makes may enter the enclave and bring its methods
 * along, and what the enclave returns may come back, so neither is finished without the other.
 */
public final class Reachability {
  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Side enclave;
  private final Side host;
  private final Set<Door> doors = new LinkedHashSet<>();

  private Reachability(Program program, Configuration configuration, Crossability crossability) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    enclave = new Side(program, type -> false);
    host = new Side(program, configuration::isEntry);
  }

  public static Partition analyse(
      Program program, Configuration configuration, Crossability crossability) {
    return new Reachability(program, configuration, crossability).run();
  }

  private Partition run() {
    List<Door> surface =
        configuration.entryClasses().stream().flatMap(entry -> Surface.of(entry).stream()).toList();
    addEnclaveRoots();
    List<ClassInfo> application = applicationClasses();
    if (configuration.mainClass() == null) {
      // What the host may run is then what the enclave does not, so that is worked out first.
      surface.stream()
          .filter(new Offers(configuration, host.solver, host.slice())::isOffered)
          .forEach(this::open);
      enclave.solver.solve();
    }
    addHostRoots(application);
    Slice hostsOwn = host.slice();
    if (hostsOwn.usesSerialization()) {
      configuration.entryClasses().stream()
          .flatMap(entry -> Stream.ofNullable(entry.declared("writeReplace()Ljava/lang/Object;")))
          .forEach(hook -> host.solver.keep(hook, Reason.Kind.SERIALIZATION.root()));
    }
    return solveTogether(surface, application, hostsOwn);
  }

  private Partition solveTogether(List<Door> surface, List<ClassInfo> application, Slice hostsOwn) {
    Offers offers = new Offers(configuration, host.solver, hostsOwn);
    Reason crosses = Reason.Kind.CROSSES_BOUNDARY.root();
    while (true) {
      int before = progress();
      List<Door> members =
          Stream.concat(surface.stream(), hiddenMembersCalled()).distinct().toList();
      members.stream().filter(offers::isOffered).forEach(this::open);
      List<Door> numbered = sorted(doors.stream());

      Crossing inbound =
          Crossings.inbound(
              program, configuration, crossability, numbered, madeOnHost(hostsOwn), application);
      inbound.values().forEach(type -> enclave.solver.instantiate(type, crosses));
      inbound.values().forEach(this::keepState);
      enclave.solver.solve();

      List<Door> queued = callbackMethods();
      List<Door> exits = Stream.concat(numbered.stream(), queued.stream()).toList();
      Crossing outbound =
          Crossings.outbound(
              program, configuration, crossability, exits, enclave.solver.instantiated);
      outbound.values().stream()
          .filter(type -> !crossability.isConfined(type))
          .forEach(type -> host.solver.instantiate(type, crosses));
      outbound.values().forEach(this::keepState);
      host.solver.solve();
      enclave.solver.solve();

      if (progress() == before) {
        List<Door> closed = members.stream().filter(door -> !doors.contains(door)).toList();
        return new Partition(
            hostsOwn, enclave.slice(), numbered, closed, queued, inbound, outbound);
      }
    }
  }

  private void addEnclaveRoots() {
    Solver solver = enclave.solver;
    BoundaryRules rules = configuration.boundary();
    configuration
        .entryClasses()
        .forEach(entry -> solver.keep(entry, Reason.Kind.ENTRY_CLASS.root()));
    configuration.included().forEach(item -> solver.use(item, Reason.Kind.INCLUDE_RULE.root()));
    configuration
        .resources()
        .forEach(path -> solver.keepResource(path, Reason.Kind.RESOURCE_RULE.root()));
    rules.shields().values().forEach(shield -> solver.keep(shield, Reason.Kind.SHIELD.root()));
    rules.sharedStatics().forEach(field -> solver.access(field, Reason.Kind.SHARED_STATIC.root()));
    for (ClassInfo callback : rules.callbacks()) {
      solver.keep(callback, Reason.Kind.CALLBACK.root());
      // Making a stand-in initializes what it extends.
      callback.supertypes().forEach(type -> solver.initialize(type, callback));
    }
  }

  private List<Door> callbackMethods() {
    List<Door> queued =
        sorted(
            configuration.boundary().callbacks().stream()
                .flatMap(
                    callback ->
                        StandIns.methodsOf(callback, enclave.solver.kept::containsKey).stream())
                .filter(door -> door.method().descriptor().endsWith(")V")));
    queued.forEach(
        door -> host.solver.call(door.entry(), door.method(), Reason.Kind.CALLBACK.root()));
    return queued;
  }

  private static List<Door> sorted(Stream<Door> doors) {
    return doors.sorted(Comparator.comparing(door -> door + door.method().descriptor())).toList();
  }

  private int progress() {
    return doors.size()
        + Stream.of(host.solver, enclave.solver)
            .mapToInt(side -> side.kept.size() + side.reached.size() + side.instantiated.size())
            .sum();
  }

  private void open(Door door) {
    if (!doors.add(door)) {
      return;
    }
    ClassInfo shield = configuration.boundary().shields().get(door.entry());
    if (shield != null && door.method().isConstructor()) {
      Stream.ofNullable(shield.declared(door.method().signature()))
          .forEach(own -> enclave.solver.use(own, Reason.Kind.SHIELD.root()));
    } else {
      enclave.solver.call(door.entry(), door.method(), Reason.Kind.ENTRY_CLASS.root());
    }
  }

  /** A nested class on the host may call its outer class's private methods. */
  private Stream<Door> hiddenMembersCalled() {
    return configuration.entryClasses().stream()
        .flatMap(entry -> entry.methods().stream())
        .filter(
            method ->
                !method.isInitializer() && method.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
        .filter(method -> configuration.included().contains(method) || isUsedByHost(method))
        .map(method -> new Door(method.owner(), method));
  }

  private boolean isUsedByHost(MethodInfo method) {
    Reason reason = host.solver.kept.get(method);
    return reason != null
        && (reason.kind() == Reason.Kind.CALLED || reason.kind() == Reason.Kind.SERIALIZATION);
  }

  /** The codec copies every field, whichever of them the enclave's code reads. */
  private void keepState(ClassInfo type) {
    Reason reason = Reason.Kind.CROSSES_BOUNDARY.by(type);
    List<FieldInfo> state =
        type.lineage().stream()
            .flatMap(owner -> owner.fields().stream())
            .filter(field -> !field.isStatic())
            .toList();
    state.forEach(field -> enclave.solver.keep(field, reason));
  }

  /** An application class that the host names may be made there by a mapper or a framework. */
  private List<ClassInfo> madeOnHost(Slice hostsOwn) {
    Stream<ClassInfo> named =
        hostsOwn
            .sites(LdcInsnNode.class)
            .map(site -> ((LdcInsnNode) site.instruction()).cst)
            .filter(constant -> constant instanceof Type type && type.getSort() == Type.OBJECT)
            .map(type -> program.find(((Type) type).getInternalName()))
            .filter(Objects::nonNull)
            .filter(type -> configuration.isApplication(type) && type != configuration.mainClass());
    Stream<ClassInfo> enums = hostsOwn.classes().stream().filter(ClassInfo::isEnum);
    return Stream.of(host.solver.instantiated.stream(), named, enums)
        .flatMap(types -> types)
        .toList();
  }

  /** Without a {@code MainClass}, any application class that the enclave does not use may run. */
  private void addHostRoots(List<ClassInfo> application) {
    Reason root = Reason.Kind.HOST_ROOT.root();
    ClassInfo main = configuration.mainClass();
    if (main != null) {
      host.solver.initialize(main, main);
      host.solver.reach(
          Objects.requireNonNull(main.resolveMethod("main([Ljava/lang/String;)V")), root);
      return;
    }
    for (ClassInfo type : application) {
      boolean nestedInEntry =
          configuration.entryClasses().stream()
              .anyMatch(entry -> type.name().startsWith(entry.name() + "$"));
      if (!enclave.solver.kept.containsKey(type) && !nestedInEntry) {
        host.solver.use(type, root);
      }
    }
  }

  private List<ClassInfo> applicationClasses() {
    List<ClassInfo> classes = new ArrayList<>();
    for (String name : program.classNames().toList()) {
      try {
        if (configuration.isApplication(Objects.requireNonNull(program.containerOf(name)))) {
          Stream.ofNullable(program.find(name))
              .filter(type -> !type.supertypes().isEmpty())
              .forEach(classes::add);
        }
      } catch (BadInputException unreadable) {
        // As on the JVM, it matters only if it is used, and then it is reported.
      }
    }
    return classes;
  }
}
