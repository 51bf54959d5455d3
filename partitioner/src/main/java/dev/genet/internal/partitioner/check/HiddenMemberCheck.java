package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Forwarder;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds annotated members that a container would set or call in the plain program, and would
 * quietly miss in a proxy: instance fields and private methods.
 */
public final class HiddenMemberCheck {
  private final Program program;
  private final Configuration configuration;
  private final Partition partition;
  private final Diagnostics diagnostics;
  private final AnnotationReaders host;
  private final AnnotationReaders enclave;

  public HiddenMemberCheck(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.partition = partition;
    this.diagnostics = diagnostics;
    host = new AnnotationReaders(program, partition.host());
    enclave = new AnnotationReaders(program, partition.enclave());
  }

  public void check(ClassInfo entry) {
    for (ClassInfo owner : entry.lineage()) {
      if (owner.isPlatform() || configuration.frameworks().supplies(owner)) {
        break;
      }
      owner.fields().stream().filter(this::isSuspect).forEach(field -> checkField(entry, field));
      owner.methods().stream()
          .filter(this::isSuspect)
          .forEach(method -> checkMethod(entry, method));
    }
  }

  private boolean isSuspect(Item member) {
    return !member.isStatic()
        && RuntimeAnnotations.hasAny(member)
        && !configuration.includedByName().contains(member)
        && !Forwarder.existsFor(member);
  }

  private void checkField(ClassInfo entry, FieldInfo field) {
    if (field.has(Opcodes.ACC_FINAL)
        || !accesses(partition.enclave().reached().stream(), field, Opcodes.GETFIELD)) {
      return;
    }
    report(
        entry,
        field,
        accesses(codeAround(field), field, Opcodes.PUTFIELD),
        "cannot set it: the fields of an entry object are in the enclave. Move the annotation to a"
            + " constructor's parameter or to a setter. If the host need not see the field, add "
            + IncludeRule.of(field));
  }

  private void checkMethod(ClassInfo entry, MethodInfo method) {
    BoundaryMethod entryMethod = new BoundaryMethod(method.owner(), method);
    if (!method.has(Opcodes.ACC_PRIVATE)
        || partition.entryMethods().contains(entryMethod)
        || partition.closed().contains(entryMethod)
        || (method.isConstructor() && method.owner() != entry)) {
      return;
    }
    report(
        entry,
        method,
        codeAround(method)
            .flatMap(caller -> caller.instructions(MethodInsnNode.class).stream())
            .anyMatch(call -> call.name.equals(method.name()) && program.methodOf(call) == method),
        "cannot call it in the enclave, because it is private. Make it protected"
            + (configuration.isEntry(method.owner())
                ? ", or offer it with " + IncludeRule.of(method)
                : ""));
  }

  /** It is an error if only reflection can use the member, or if both signs of a container show. */
  private void report(ClassInfo entry, Item member, boolean isUsedByCode, String consequence) {
    String mark =
        RuntimeAnnotations.of(member).stream()
            .filter(annotation -> !enclave.looksFor(annotation))
            .reduce((first, next) -> host.looksFor(first) ? first : next)
            .orElse(null);
    if (mark == null) {
      return;
    }
    String message =
        "has @"
            + mark.replace('/', '.')
            + ", but a framework on the host "
            + consequence
            + ". [GEN207]";
    boolean mayBeManaged = RuntimeAnnotations.hasAny(entry);
    if (!isUsedByCode || (mayBeManaged && host.looksFor(mark))) {
      diagnostics.error(member, message);
    } else if (mayBeManaged || host.looksFor(mark)) {
      diagnostics.warn(member, message);
    }
  }

  private Stream<MethodInfo> codeAround(Item member) {
    return Stream.concat(member.owner().methods().stream(), partition.enclave().reached().stream());
  }

  private boolean accesses(Stream<MethodInfo> code, FieldInfo field, int opcode) {
    return code.flatMap(method -> method.instructions(FieldInsnNode.class).stream())
        .filter(access -> access.getOpcode() == opcode && access.name.equals(field.name()))
        .anyMatch(access -> field.equals(program.fieldOf(access)));
  }
}
