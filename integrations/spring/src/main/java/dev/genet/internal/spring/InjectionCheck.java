package dev.genet.internal.spring;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Forwarder;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.CallCheck;
import dev.genet.internal.typecheck.Crossability;
import java.util.List;
import java.util.stream.Stream;

/** Checks that what a container injects into an entry object can get there. */
final class InjectionCheck {
  private final Configuration configuration;
  private final Partition partition;
  private final Diagnostics diagnostics;
  private final CallCheck calls;

  private InjectionCheck(
      Configuration configuration, Partition partition, CallCheck calls, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.partition = partition;
    this.calls = calls;
    this.diagnostics = diagnostics;
  }

  static void run(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    CallCheck calls =
        new CallCheck(program, configuration, crossability, partition.declared(), diagnostics);
    InjectionCheck check = new InjectionCheck(configuration, partition, calls, diagnostics);
    partition.entryMethods().stream()
        .filter(member -> !configuration.includedByName().contains(member.method()))
        .filter(
            member ->
                InjectionPoints.isOne(member)
                    && !partition.host().isKeptAs(member.method(), Cause.CALLED))
        .forEach(check::checkInjectionPoint);
    configuration.entryClasses().stream()
        .flatMap(entry -> entry.lineage().stream().skip(1))
        .forEach(check::checkSuperclass);
  }

  private void checkInjectionPoint(BoundaryMethod member) {
    calls.checkInjected(member);
    if (Forwarder.isOne(member.method())
        && hasResourceWithoutName(member.method())
        && hasPrimaryBeans()) {
      diagnostics.error(
          member,
          "sets a field that has a @Resource without a name. Through a setter, a @Primary bean would win over the one with the field's name. Give the name, as in @Resource(name = \"...\"). [GEN207]");
    }
  }

  private static boolean hasResourceWithoutName(MethodInfo setter) {
    return setter.node().visibleAnnotations.stream()
        .anyMatch(
            each ->
                each.desc.endsWith("/annotation/Resource;")
                    && (each.values == null || !each.values.contains("name")));
  }

  private boolean hasPrimaryBeans() {
    return partition.host().classes().stream()
        .filter(configuration::isApplication)
        .flatMap(type -> Stream.<Item>concat(Stream.of(type), type.methods().stream()))
        .anyMatch(
            item ->
                RuntimeAnnotations.of(item)
                    .contains("org/springframework/context/annotation/Primary"));
  }

  private void checkSuperclass(ClassInfo parent) {
    List<MethodInfo> constructors = InjectionPoints.constructorsOf(parent);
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
}
