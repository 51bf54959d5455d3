package dev.genet.internal.spring;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.ParameterUses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.check.IncludeRule;
import dev.genet.internal.partitioner.check.Mutation;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.proxy.Surface;
import dev.genet.internal.typecheck.CallCheck;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the services that a container injects into an entry object, which would keep a copy. */
final class ServiceCheck {
  private final Solver host;
  private final Program program;
  private final Configuration configuration;
  private final Diagnostics diagnostics;
  private final List<MethodInfo> ofApplication;
  private final Multimap<ClassInfo, ClassInfo> subtypes = LinkedHashMultimap.create();
  private final Set<ClassInfo> found = new LinkedHashSet<>();

  private ServiceCheck(Solver host, Configuration configuration, Diagnostics diagnostics) {
    this.host = host;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
    program = host.program;
    ofApplication =
        host.reached().stream()
            .filter(method -> configuration.isApplication(method.owner()))
            .toList();
  }

  /** Returns the types that they are declared with. */
  static List<ClassInfo> run(
      Solver host,
      Configuration configuration,
      List<ClassInfo> application,
      Diagnostics diagnostics) {
    ServiceCheck check = new ServiceCheck(host, configuration, diagnostics);
    Stream.concat(host.instantiated().stream(), application.stream())
        .forEach(type -> type.supertypes().forEach(parent -> check.subtypes.put(parent, type)));
    configuration.entryClasses().stream()
        .flatMap(entry -> Surface.of(entry, configuration.frameworks()).stream())
        .filter(member -> !configuration.includedByName().contains(member.method()))
        .forEach(check::checkMember);
    return List.copyOf(check.found);
  }

  private void checkMember(BoundaryMethod member) {
    MethodInfo method = member.method();
    if (InjectionPoints.isOne(member) && !host.isKeptAs(method, Cause.CALLED)) {
      parametersOf(method).forEach(parameter -> checkParameter(member, parameter));
    } else if (method.isConstructor()) {
      factoryCallsOf(method)
          .flatMapToInt(
              call ->
                  parametersOf(method)
                      .filter(
                          parameter ->
                              call.argument(parameter).stream()
                                  .anyMatch(Origins.Parameter.class::isInstance)))
          .forEach(parameter -> checkParameter(member, parameter));
    }
  }

  /** An annotated method that returns a new entry object passes on what the container gave it. */
  private Stream<Site> factoryCallsOf(MethodInfo constructor) {
    return ofApplication.stream()
        .filter(RuntimeAnnotations::hasAny)
        .flatMap(factory -> factory.calls().stream().map(call -> new Site(factory, call)))
        .filter(call -> program.methodOf((MethodInsnNode) call.instruction()) == constructor)
        .filter(call -> call.method().returnedValues().anyMatch(call.argument(0)::contains));
  }

  private void checkParameter(BoundaryMethod member, int parameter) {
    if (configuration.boundary().callbacks().hasPathFrom(member, parameter - 1)
        || new ParameterUses(member.method(), parameter)
            .handovers()
            .noneMatch(ServiceCheck::mayKeep)) {
      return;
    }
    for (String name : CallCheck.declaredTypes(program, member).get(parameter - 1)) {
      ClassInfo declared = program.find(name);
      // A container makes the JDK's collections and values anew for each injection.
      ClassInfo service =
          declared == null || declared.isPlatform()
              ? null
              : changingKindOf(declared, new HashSet<>());
      if (declared != null && service != null) {
        found.add(declared);
        refuse(member, parameter, declared, service);
      }
    }
  }

  private void refuse(BoundaryMethod member, int parameter, ClassInfo declared, ClassInfo service) {
    diagnostics.error(
        member,
        "keeps the "
            + service
            + " that a framework injects as argument "
            + parameter
            + ", but the enclave would get a copy, and neither side would see the other's changes."
            + (CallbackRules.canBeStubbed(declared)
                ? " To let it stay on the host, which then sees what it is given and chooses what it returns, add <Callback>"
                    + declared
                    + "</Callback>. Or make"
                : " Make")
            + " it an <EntryClass> too, or keep only the values that it holds. If a copy will do, add "
            + IncludeRule.of(member.method())
            + ". [GEN207]");
  }

  /** A class that may be behind a type, would be copied, and can change or holds what can. */
  private @Nullable ClassInfo changingKindOf(ClassInfo declared, Set<ClassInfo> visited) {
    return Stream.concat(Stream.of(declared), subtypes.get(declared).stream())
        .filter(type -> !configuration.boundary().callbacks().keeps(type, declared))
        .filter(
            type -> !configuration.isEntryOrSubclass(type) && !type.isEnum() && visited.add(type))
        .filter(type -> canChange(type, visited))
        .findFirst()
        .orElse(null);
  }

  private boolean canChange(ClassInfo type, Set<ClassInfo> visited) {
    if (BoundProperties.isBound(type)) {
      return BoundProperties.isChangedBy(ofApplication.stream(), type);
    }
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.has(Opcodes.ACC_STATIC | Opcodes.ACC_TRANSIENT))
        .anyMatch(field -> !field.has(Opcodes.ACC_FINAL) || canChange(field.type(), visited));
  }

  private boolean canChange(Type held, Set<ClassInfo> visited) {
    ClassInfo type = program.classOf(held);
    if (type == null || type.isPlatform()) {
      return Mutation.isMutable(program, configuration, held);
    }
    return changingKindOf(type, visited) != null;
  }

  /** From 1, since the receiver has 0. */
  private static IntStream parametersOf(MethodInfo method) {
    return IntStream.rangeClosed(1, Type.getArgumentCount(method.descriptor()));
  }

  /** A static method without a result is taken for a check of the argument. */
  private static boolean mayKeep(AbstractInsnNode handover) {
    return !(handover instanceof MethodInsnNode call
        && call.getOpcode() == Opcodes.INVOKESTATIC
        && call.desc.endsWith(")V"));
  }
}
