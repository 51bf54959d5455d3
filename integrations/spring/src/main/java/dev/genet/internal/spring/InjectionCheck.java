package dev.genet.internal.spring;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.ParameterUses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.check.IncludeRule;
import dev.genet.internal.partitioner.check.Mutation;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.CallCheck;
import dev.genet.internal.typecheck.Crossability;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Checks the constructors and setters through which a container hands things to an entry object.
 */
final class InjectionCheck {
  private final Program program;
  private final Configuration configuration;
  private final Partition partition;
  private final Diagnostics diagnostics;
  private final CallCheck calls;
  private final List<MethodInfo> annotatedOnHost;

  private InjectionCheck(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.partition = partition;
    this.diagnostics = diagnostics;
    calls = new CallCheck(program, configuration, crossability, partition.declared(), diagnostics);
    annotatedOnHost =
        partition.host().reached().stream()
            .filter(
                method ->
                    configuration.isApplication(method.owner())
                        && RuntimeAnnotations.hasAny(method))
            .toList();
  }

  static void run(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    InjectionCheck check =
        new InjectionCheck(program, configuration, crossability, partition, diagnostics);
    partition.entryMethods().stream()
        .filter(entryMethod -> !configuration.includedByName().contains(entryMethod.method()))
        .forEach(check::checkEntryMethod);
    configuration.entryClasses().stream()
        .flatMap(entry -> entry.lineage().stream().skip(1))
        .forEach(check::checkSuperclass);
  }

  private void checkEntryMethod(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    if (isInjectionPoint(entryMethod) && !partition.host().isKeptAs(method, Cause.CALLED)) {
      calls.checkInjected(entryMethod);
      parametersOf(method).forEach(parameter -> checkService(entryMethod, parameter));
    } else if (method.isConstructor()) {
      factoryCallsOf(method)
          .flatMapToInt(
              call ->
                  parametersOf(method)
                      .filter(
                          parameter ->
                              call.argument(parameter).stream()
                                  .anyMatch(Origins.Parameter.class::isInstance)))
          .forEach(parameter -> checkService(entryMethod, parameter));
    }
  }

  /** An annotated method that returns a new entry object passes on what the container gave it. */
  private Stream<Site> factoryCallsOf(MethodInfo constructor) {
    return annotatedOnHost.stream()
        .flatMap(
            factory ->
                factory.instructions(MethodInsnNode.class).stream()
                    .map(call -> new Site(factory, call)))
        .filter(call -> program.methodOf((MethodInsnNode) call.instruction()) == constructor)
        .filter(call -> call.method().returnedValues().anyMatch(call.argument(0)::contains));
  }

  private void checkService(BoundaryMethod entryMethod, int parameter) {
    if (new ParameterUses(entryMethod.method(), parameter)
        .handovers()
        .noneMatch(InjectionCheck::mayKeep)) {
      return;
    }
    calls.declaredTypes(entryMethod).get(parameter - 1).stream()
        .sorted()
        .flatMap(this::mutableKindsOf)
        .findFirst()
        .ifPresent(
            service ->
                diagnostics.error(
                    entryMethod,
                    "keeps the "
                        + service
                        + " that a framework injects as argument "
                        + parameter
                        + ", but the enclave would get a copy, and neither side would see the other's"
                        + " changes. Make it an <EntryClass> too, or keep only the values that it"
                        + " holds. If a copy will do, add "
                        + IncludeRule.of(entryMethod.method())
                        + ". [GEN207]"));
  }

  private void checkSuperclass(ClassInfo parent) {
    List<MethodInfo> constructors = constructorsOf(parent);
    if (configuration.isApplication(parent)
        && RuntimeAnnotations.hasAny(parent)
        && !parent.isAbstract()
        && constructors.size() == 1
        && !constructors.get(0).descriptor().equals("()V")
        && !RuntimeAnnotations.hasAny(constructors.get(0))) {
      diagnostics.warn(
          parent,
          "has a second constructor on the host, because an entry class extends it. If a framework"
              + " makes it, annotate the constructor that the framework should call. [GEN306]");
    }
  }

  private static List<MethodInfo> constructorsOf(ClassInfo type) {
    return type.methods().stream().filter(MethodInfo::isConstructor).toList();
  }

  /** From 1, since the receiver has 0. */
  private static IntStream parametersOf(MethodInfo method) {
    return IntStream.rangeClosed(1, Type.getArgumentCount(method.descriptor()));
  }

  private static boolean isInjectionPoint(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    if (method.isStatic() || !RuntimeAnnotations.hasAny(entryMethod.entry())) {
      return false;
    }
    return method.isConstructor()
        ? RuntimeAnnotations.hasAny(method) || constructorsOf(entryMethod.entry()).size() == 1
        : RuntimeAnnotations.hasAny(method)
            && method.name().matches("set\\p{Lu}.*")
            && method.descriptor().endsWith(")V");
  }

  /** A static method without a result is taken for a check of the argument. */
  private static boolean mayKeep(AbstractInsnNode handover) {
    return !(handover instanceof MethodInsnNode call
        && call.getOpcode() == Opcodes.INVOKESTATIC
        && call.desc.endsWith(")V"));
  }

  /** A container makes the JDK's collections and values anew for each injection. */
  private Stream<ClassInfo> mutableKindsOf(String typeName) {
    ClassInfo declared = program.find(typeName);
    if (declared == null || declared.isPlatform()) {
      return Stream.empty();
    }
    return Stream.concat(Stream.of(declared), partition.inbound().stream())
        .filter(type -> type.supertypes().contains(declared))
        .filter(
            type -> Mutation.isMutable(program, configuration, Type.getObjectType(type.name())));
  }
}
