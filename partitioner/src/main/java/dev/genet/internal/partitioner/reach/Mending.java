package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.copy.ClassTraits;
import dev.genet.internal.typecheck.copy.Copying;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.copy.SharedConstants;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Plans for the copies that need more than their fields, and keeps the code that mends them. */
final class Mending {
  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final ClassTraits traits;

  Mending(Program program, Configuration configuration, Crossability crossability) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    traits = new ClassTraits(program);
  }

  List<SharedConstant> constants(
      Solver host, Solver enclave, Set<ClassInfo> inbound, Set<ClassInfo> outbound) {
    return new SharedConstants(program, configuration, traits, copied(inbound, outbound))
        .find(host.reached(), enclave.reached());
  }

  /**
   * Returns whether that kept more. It comes after the profiles: methods for serialization would
   * widen them, though here they only get back what they wrote.
   */
  boolean keepCodeFor(Set<ClassInfo> entering, Solver enclave) {
    int before = enclave.progress();
    for (MethodInfo method : traits.methodsToKeep(entering)) {
      enclave.call(method.owner(), method, new Reason(Cause.CROSSES_BOUNDARY, method.owner()));
      enclave.reach(method, new Reason(Cause.CROSSES_BOUNDARY, method.owner()));
    }
    for (ClassInfo form : traits.serialForms(entering)) {
      Reason reason = new Reason(Cause.CROSSES_BOUNDARY, form);
      enclave.keep(form, Reason.root(Cause.CROSSES_BOUNDARY));
      form.lineage().forEach(part -> SerializationPlugin.keepSerialForm(enclave, part, reason));
    }
    enclave.solve();
    return enclave.progress() > before;
  }

  /** Drops the constants that the enclave lacks in the end, or that can cross neither way. */
  Copying plan(
      List<SharedConstant> constants,
      Solver enclave,
      InputProfiles profiles,
      Set<ClassInfo> entering,
      Set<ClassInfo> leaving,
      Set<ClassInfo> outboundTypes) {
    Set<String> permitted = profiles.constants();
    Set<FieldInfo> readFromJdk =
        enclave.reached().stream()
            .flatMap(method -> method.instructions(FieldInsnNode.class).stream())
            .filter(
                access ->
                    access.getOpcode() == Opcodes.GETSTATIC && access.owner.startsWith("java"))
            .map(program::fieldOf)
            .collect(Collectors.toSet());
    return new Copying(
        constants.stream()
            .filter(
                constant ->
                    enclave.kept().contains(constant.field())
                        || readFromJdk.contains(constant.field()))
            .filter(
                constant ->
                    permitted.contains(constant.field().toString())
                        || mayLeave(constant, leaving, outboundTypes))
            .toList(),
        traits.of(copied(entering, leaving)));
  }

  private boolean mayLeave(
      SharedConstant constant, Set<ClassInfo> leaving, Set<ClassInfo> outboundTypes) {
    if (constant.type().getSort() == Type.ARRAY) {
      return leaving.stream()
          .anyMatch(type -> type.packageName().startsWith(constant.field().owner().packageName()));
    }
    ClassInfo type = program.get(constant.type().getInternalName());
    return leaving.stream().anyMatch(value -> constant.mayBeA(value, program))
        || (type.isPlatform() && !Collections.disjoint(type.supertypes(), outboundTypes));
  }

  private Set<ClassInfo> copied(Set<ClassInfo> inbound, Set<ClassInfo> outbound) {
    return Stream.concat(inbound.stream(), outbound.stream())
        .filter(type -> inbound.contains(type) || !crossability.isConfined(type))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
