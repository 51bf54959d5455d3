package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The exceptions of the class path that may enter the enclave from a callback. A large host sends
 * any other as its nearest superclass that may, so there these must include all that a handler in
 * the enclave can tell apart.
 */
final class ThrownTypes {
  private final Program program;
  private final Configuration configuration;
  private final Solver host;
  private final Solver enclave;

  ThrownTypes(Configuration configuration, Solver host, Solver enclave) {
    this.configuration = configuration;
    this.host = host;
    this.enclave = enclave;
    program = host.program;
  }

  /** {@code made} has the classes that the code behind the methods is seen to make. */
  List<ClassInfo> of(List<BoundaryMethod> called, Set<ClassInfo> made, boolean hostIsLarge) {
    return (hostIsLarge
            ? Stream.concat(toldApartAmong(made), caughtByApplication())
            : allKnown(called, made))
        .distinct()
        .toList();
  }

  /** The application's, those that the callbacks' code makes, and those that the enclave names. */
  private Stream<ClassInfo> allKnown(List<BoundaryMethod> called, Set<ClassInfo> made) {
    Stream<ClassInfo> declared =
        called.stream()
            .flatMap(each -> each.method().node().exceptions.stream())
            .sorted()
            .map(program::find)
            .filter(Objects::nonNull);
    return Stream.concat(host.instantiated().stream(), declared)
        .filter(ClassInfo::isThrowable)
        .filter(
            type ->
                configuration.isApplication(type)
                    || made.contains(type)
                    || type.lineage().stream().anyMatch(enclave.kept()::contains));
  }

  /** In a large host, a callback's code seems to make hundreds. */
  private Stream<ClassInfo> toldApartAmong(Set<ClassInfo> made) {
    Set<ClassInfo> tested = testedBy(owner -> true);
    return host.instantiated().stream()
        .filter(type -> made.contains(type) && type.isThrowable())
        .flatMap(type -> type.lineage().stream())
        .filter(type -> configuration.isApplication(type) || isNeededFor(tested, type));
  }

  /** A container may throw these from code that no analysis sees, such as a dynamic proxy's. */
  private Stream<ClassInfo> caughtByApplication() {
    Set<ClassInfo> tested = testedBy(configuration::isApplication);

    Stream<ClassInfo> below =
        tested.stream().noneMatch(ClassInfo::isAbstract)
            ? Stream.empty()
            : program
                .classNames()
                .filter(name -> name.matches(".*(Exception|Error)"))
                .map(program::find)
                .filter(Objects::nonNull)
                .filter(type -> isNeededFor(tested, type));
    return Stream.concat(tested.stream(), below);
  }

  /** Whether no superclass could take its place, without a handler missing it. */
  private static boolean isNeededFor(Set<ClassInfo> tested, ClassInfo exception) {
    return tested.contains(exception)
        || exception.lineage().stream()
            .skip(1)
            .takeWhile(ClassInfo::isAbstract)
            .anyMatch(tested::contains);
  }

  /** Those of the class path that the enclave's code catches, tests for or casts to. */
  private Set<ClassInfo> testedBy(Predicate<ClassInfo> owners) {
    return enclave.reached().stream()
        .filter(method -> owners.test(method.owner()))
        .flatMap(
            method ->
                Stream.concat(
                    method.node().tryCatchBlocks.stream()
                        .flatMap(handler -> Stream.ofNullable(handler.type)),
                    method.instructions(TypeInsnNode.class).stream()
                        .filter(test -> test.getOpcode() != Opcodes.NEW)
                        .map(test -> test.desc)))
        .distinct()
        .filter(name -> !name.startsWith("["))
        .map(program::find)
        .filter(type -> type != null && !type.isPlatform() && type.isThrowable())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
